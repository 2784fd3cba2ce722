package lockstep.integration;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Simulates concurrent users who increment a counter stored in the last name of a person. Two saves
 * of the same value for one person are a lost update. One server is killed after half of the edits.
 */
final class LoadGenerator {
  static final int USER_COUNT = 8;
  static final int PERSON_COUNT = 3;

  /** Increments a counter through the forms of one application. */
  interface IncrementOperation {
    /** Returns the saved value, or empty if the application reported a conflict. */
    OptionalLong tryIncrement(HttpUser user, int personId) throws IOException, InterruptedException;
  }

  record SavedUpdate(int personId, long count) {}

  private final Queue<SavedUpdate> saves = new ConcurrentLinkedQueue<>();
  private final AtomicInteger startedCount = new AtomicInteger();
  private final AtomicInteger conflictCount = new AtomicInteger();
  private final AtomicInteger disconnectCount = new AtomicInteger();
  private final List<ApplicationServer> servers;
  private final IncrementOperation operation;

  LoadGenerator(List<ApplicationServer> servers, IncrementOperation operation) {
    this.servers = servers;
    this.operation = operation;
  }

  void runEdits(int editCount) throws InterruptedException, ExecutionException {
    List<Future<?>> users = new ArrayList<>();
    try (ExecutorService threads = Executors.newFixedThreadPool(USER_COUNT)) {
      for (int number = 0; number < USER_COUNT; number++) {
        HttpUser user = new HttpUser("user" + number, servers);
        users.add(threads.submit(() -> runUser(user, editCount)));
      }
      for (Future<?> user : users) {
        user.get();
      }
    }
  }

  int getSavedCount() {
    return saves.size();
  }

  int getConflictCount() {
    return conflictCount.get();
  }

  /** Returns the number of attempts that lost their connection. Each may have been committed. */
  int getDisconnectCount() {
    return disconnectCount.get();
  }

  long getLostUpdateCount() {
    return saves.size() - saves.stream().distinct().count();
  }

  private Void runUser(HttpUser user, int editCount) throws IOException, InterruptedException {
    try (user) {
      for (int number = startedCount.getAndIncrement();
          number < editCount;
          number = startedCount.getAndIncrement()) {
        if (number == editCount / 2) {
          servers.getFirst().kill();
        }
        retryUntilSaved(user, 1 + number % PERSON_COUNT);
      }
    } catch (IOException | RuntimeException | AssertionError failure) {
      // Otherwise the other users would retry forever on a lock that this user holds.
      servers.forEach(ApplicationServer::kill);
      throw failure;
    }
    return null;
  }

  private void retryUntilSaved(HttpUser user, int personId)
      throws IOException, InterruptedException {
    while (true) {
      try {
        OptionalLong count = operation.tryIncrement(user, personId);
        if (count.isPresent()) {
          saves.add(new SavedUpdate(personId, count.getAsLong()));
          return;
        }
        conflictCount.incrementAndGet();
      } catch (HttpUser.ServerUnavailableException disconnect) {
        disconnectCount.incrementAndGet();
      }
    }
  }
}
