package scenarios;

import java.util.ArrayList;
import java.util.List;

/** Two transactions on two rows under READ COMMITTED, with no database and no threads. */
final class ReadCommittedModel {
  enum Kind {
    READ,
    LOCK,
    WRITE,
    DOUBLE
  }

  record Operation(Kind kind, int row) {
    boolean takesLock() {
      return kind != Kind.READ;
    }
  }

  private static final int NO_HOLDER = -1;

  private final List<List<Operation>> programs;
  private final int[] committed = {100, 200};
  private final int[] latest = {100, 200};
  private final int[] holder = {NO_HOLDER, NO_HOLDER};
  private final int[] position = new int[2];
  private final int[] sumsRead = new int[2];
  private final boolean[] waiting = new boolean[2];

  private ReadCommittedModel(List<List<Operation>> programs) {
    this.programs = programs;
  }

  /** For each schedule, both rows and the sum of what each transaction read. */
  static List<String> enumerateOutcomes(List<Operation> first, List<Operation> second) {
    List<String> outcomes = new ArrayList<>();
    extendSchedule(List.of(first, second), "", outcomes);
    return outcomes;
  }

  private static void extendSchedule(
      List<List<Operation>> programs, String schedule, List<String> outcomes) {
    ReadCommittedModel model = new ReadCommittedModel(programs);
    schedule.chars().forEach(digit -> model.step(digit - '0'));
    for (int user = 0; user < 2; user++) {
      if (model.isRunnable(user)) {
        extendSchedule(programs, schedule + user, outcomes);
      }
    }
    if (!model.isRunnable(0) && !model.isRunnable(1)) {
      outcomes.add(
          List.of(model.committed[0], model.committed[1], model.sumsRead[0], model.sumsRead[1])
              .toString());
    }
  }

  private boolean isRunnable(int user) {
    return !waiting[user] && position[user] <= programs.get(user).size();
  }

  private void step(int user) {
    if (position[user] == programs.get(user).size()) {
      commit(user);
      return;
    }
    Operation operation = programs.get(user).get(position[user]);
    int row = operation.row();
    waiting[user] = operation.takesLock() && holder[row] == 1 - user;
    if (waiting[user]) {
      return;
    }
    if (operation.takesLock()) {
      holder[row] = user;
    }
    switch (operation.kind()) {
      case READ, LOCK -> sumsRead[user] += holder[row] == user ? latest[row] : committed[row];
      case WRITE -> latest[row] = sumsRead[user] + 1;
      case DOUBLE -> latest[row] *= 2;
    }
    position[user]++;
  }

  private void commit(int user) {
    position[user]++;
    for (int row = 0; row < 2; row++) {
      if (holder[row] == user) {
        holder[row] = NO_HOLDER;
        committed[row] = latest[row];
      }
    }
    if (waiting[1 - user]) {
      step(1 - user);
    }
  }
}
