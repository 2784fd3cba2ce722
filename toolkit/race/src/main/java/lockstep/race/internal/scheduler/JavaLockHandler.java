package lockstep.race.internal.scheduler;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lockstep.race.internal.classloading.AccessSite;
import lockstep.race.internal.dependency.ResourceAccess;
import lockstep.race.internal.memory.LibraryCallResolver;
import lockstep.race.internal.scheduler.PausePoint.PointType;
import org.jspecify.annotations.Nullable;

/**
 * Lets the scheduler, and not the JVM, decide when one actor gets a Java lock or a notification.
 */
@SuppressWarnings({"ReferenceEquality", "LockNotBeforeTry"}) // It locks for the code under test.
final class JavaLockHandler {
  /** {@code access} is what releasing a contended monitor adds to a step. */
  private record HeldLock(Object lock, boolean isMonitor, @Nullable ResourceAccess access) {
    boolean isStillHeld() {
      return isMonitor ? Thread.holdsLock(lock) : ((ReentrantLock) lock).isHeldByCurrentThread();
    }
  }

  private static final BlockingReason UNKNOWN_HOLDER = new BlockingReason.ForLock(null);
  private static final ClassValue<Boolean> IS_JDK_LOCK =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return Arrays.stream(type.getMethods())
              .filter(
                  method ->
                      Pattern.matches("lock|lockInterruptibly|tryLock|unlock", method.getName()))
              .allMatch(method -> method.getDeclaringClass().getClassLoader() == null);
        }
      };

  private final ActorThread actor;
  private final ExecutionContext context;
  private final ActorThreadRegistry registry;
  private volatile List<HeldLock> heldLocks = List.of();

  JavaLockHandler(ActorThread actor, ExecutionContext context, ActorThreadRegistry registry) {
    this.actor = actor;
    this.context = context;
    this.registry = registry;
  }

  /** Any other lock, such as one in a database, runs its own code. */
  static boolean isJdkLock(@Nullable Object lock) {
    return lock instanceof Lock && IS_JDK_LOCK.get(lock.getClass());
  }

  static boolean isBlockingAcquisition(AccessSite site, @Nullable Object receiver) {
    return isJdkLock(receiver)
        && (site.member().startsWith("lock")
            || (site.member().equals("tryLock") && !site.descriptor().startsWith("()")));
  }

  static boolean isSynchronizationCall(AccessSite site, @Nullable Object receiver) {
    return isJdkLock(receiver)
        || receiver instanceof Condition
        || LibraryCallResolver.isMonitorMethod(site);
  }

  boolean holdsMonitor(Object monitor) {
    return heldLocks.stream().anyMatch(held -> held.isMonitor && held.lock == monitor);
  }

  List<Object> getHeldLocks() {
    removeReleasedLocks();
    return heldLocks.isEmpty() ? List.of() : heldLocks.stream().map(HeldLock::lock).toList();
  }

  /** There is no hook at a release, so this runs before anything that could observe one. */
  void removeReleasedLocks() {
    for (HeldLock held : heldLocks) {
      if (!held.isStillHeld()) {
        removeLock(held);
      }
    }
  }

  void enterMonitor(Object monitor, @Nullable ResourceAccess access) {
    Supplier<@Nullable BlockingReason> blocker = () -> findMonitorBlocker(monitor);
    BlockingReason reason = blocker.get();
    if (reason != null) {
      recordWait("synchronized", reason);
      actor.awaitUnblocked(PointType.LOCK, "synchronized", blocker, () -> false, null);
    }
    addLock(new HeldLock(monitor, true, access));
  }

  boolean acquireLock(Lock lock, boolean isTimed) {
    while (!lock.tryLock()) {
      if (isTimed) {
        recordWait("tryLock()", UNKNOWN_HOLDER);
        actor.awaitUnblocked(
            PointType.LOCK, "tryLock() returns", () -> null, () -> !isFree(lock), null);
        boolean isAcquired = lock.tryLock();
        if (!isAcquired) {
          context.timeline.recordNote(actor.index, "tryLock() times out");
        }
        return isAcquired;
      }
      recordWait("lock()", UNKNOWN_HOLDER);
      actor.awaitUnblocked(
          PointType.LOCK, "lock()", () -> isFree(lock) ? null : UNKNOWN_HOLDER, () -> false, null);
    }
    return true;
  }

  /** Returns whether it was notified, or empty if the JDK must throw for a missing monitor. */
  Optional<Boolean> awaitMonitor(Object monitor, boolean isTimed) {
    HeldLock held =
        heldLocks.stream()
            .filter(candidate -> candidate.isMonitor && candidate.lock == monitor)
            .findFirst()
            .orElse(null);
    if (held == null || !held.isStillHeld()) {
      return Optional.empty();
    }
    removeLock(held);
    boolean isNotified =
        awaitNotification("wait()", monitor, isTimed, () -> findMonitorBlocker(monitor), monitor);
    addLock(held);
    return Optional.of(isNotified);
  }

  /** Returns whether it was signalled, or empty if the condition's lock is not known. */
  Optional<Boolean> awaitCondition(Object condition, boolean isTimed) {
    List<Object> sources = context.libraryCalls.getSources(condition);
    if (sources.isEmpty()
        || !(sources.getFirst() instanceof ReentrantLock lock)
        || !isJdkLock(lock)
        || !lock.isHeldByCurrentThread()) {
      return Optional.empty();
    }
    int holdCount = lock.getHoldCount();
    IntStream.range(0, holdCount).forEach(unused -> lock.unlock());
    boolean isSignalled =
        awaitNotification(
            "await()", condition, isTimed, () -> lock.isLocked() ? UNKNOWN_HOLDER : null, null);
    IntStream.range(0, holdCount).forEach(unused -> lock.lock());
    addLock(new HeldLock(lock, false, null));
    return Optional.of(isSignalled);
  }

  void afterSynchronizationCall(String methodName, Object receiver) {
    if (methodName.startsWith("notify") || methodName.startsWith("signal")) {
      context.waitSets.notifyWaiters(receiver, methodName);
      actor.pollingLoops.addEffects(1);
    } else if (receiver instanceof ReentrantLock lock
        && lock.isHeldByCurrentThread()
        && heldLocks.stream().noneMatch(held -> !held.isMonitor && held.lock == lock)) {
      addLock(new HeldLock(lock, false, null));
    }
  }

  private boolean awaitNotification(
      String description,
      Object waitSet,
      boolean isTimed,
      Supplier<@Nullable BlockingReason> lockBlocker,
      @Nullable Object monitor) {
    WaitSetRegistry waitSets = context.waitSets;
    BlockingReason notNotified = new BlockingReason.ForNotification();
    waitSets.addWaiter(actor.index, waitSet);
    recordWait(description, notNotified);
    actor.pollingLoops.onStatementOrLock();
    actor.awaitUnblocked(
        PointType.WAKE_UP,
        description + " returns",
        () -> isTimed || waitSets.isNotified(actor.index) ? lockBlocker.get() : notNotified,
        () -> !waitSets.isNotified(actor.index),
        monitor);
    boolean isNotified = waitSets.removeWaiter(actor.index);
    if (isNotified) {
      actor.pollingLoops.addEffects(1);
    } else {
      context.timeline.recordNote(actor.index, description + " times out");
    }
    return isNotified;
  }

  private @Nullable BlockingReason findMonitorBlocker(Object monitor) {
    return registry.findMonitorHolder(monitor).map(BlockingReason.ForLock::new).orElse(null);
  }

  private void recordWait(String description, BlockingReason reason) {
    context.timeline.recordJavaWait(
        actor.index,
        description,
        registry.describeWait(actor, reason),
        context.sourceLocator.findCaller());
  }

  private void addLock(HeldLock added) {
    heldLocks = Stream.concat(heldLocks.stream(), Stream.of(added)).toList();
    recordMonitorAccess(added);
  }

  private void removeLock(HeldLock removed) {
    heldLocks = heldLocks.stream().filter(held -> held != removed).toList();
    recordMonitorAccess(removed);
  }

  private void recordMonitorAccess(HeldLock held) {
    if (held.access != null) {
      context.steps.recordAccess(held.access);
    }
  }

  private static boolean isFree(Lock lock) {
    boolean isAcquired = lock.tryLock();
    if (isAcquired) {
      lock.unlock();
    }
    return isAcquired;
  }
}
