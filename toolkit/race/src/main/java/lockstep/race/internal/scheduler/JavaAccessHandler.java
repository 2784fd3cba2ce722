package lockstep.race.internal.scheduler;

import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import lockstep.race.internal.classloading.AccessSite;
import lockstep.race.internal.classloading.ExecutionListener;
import lockstep.race.internal.dependency.ResourceAccess;
import lockstep.race.internal.memory.LibraryCallResolver;
import lockstep.race.internal.memory.LibraryModel;
import lockstep.race.internal.memory.MemoryAccess;
import lockstep.race.internal.memory.PollingLoopDetector.IterationType;
import lockstep.race.internal.memory.SharedStateTracker.AccessRecord;
import lockstep.race.internal.model.SearchKnowledge;
import lockstep.race.internal.scheduler.PausePoint.PointType;
import org.jspecify.annotations.Nullable;

/** Turns the Java accesses of one actor into scheduling points and dependencies. */
final class JavaAccessHandler implements ExecutionListener {
  /** A library call can contain statements and callbacks, and so can span several steps. */
  private record OpenCall(
      AccessSite site,
      @Nullable Object receiver,
      List<MemoryAccess> accesses,
      List<AccessRecord> records,
      int jdbcCallCount) {}

  private final ActorThread actor;
  private final ExecutionContext context;
  private final ActorThreadRegistry registry;
  private final Deque<OpenCall> openCalls = new ArrayDeque<>();
  private int staticInitializerDepth;
  private int jdbcCallCount;

  JavaAccessHandler(ActorThread actor, ExecutionContext context, ActorThreadRegistry registry) {
    this.actor = actor;
    this.context = context;
    this.registry = registry;
  }

  void onObservedJdbcCall() {
    jdbcCallCount++;
  }

  /** Adds the accesses of the library calls in progress to the current step. */
  void recordOpenCalls() {
    for (OpenCall call : openCalls) {
      if (!call.records.isEmpty() && context.plan.knowledge().isRacy(call.site)) {
        call.records.forEach(record -> context.steps.recordAccess(record.getResource()));
      }
    }
  }

  @Override
  public void onStaticInitializer(boolean isStart) {
    staticInitializerDepth += isStart ? 1 : -1;
  }

  @Override
  public void onMethodEntry(String methodId) {
    actor.pollingLoops.onMethodEntry(methodId);
  }

  @Override
  public void onLoopHeader(String methodId, int loopIndex, @Nullable Object[] variables) {
    if (!isTracking()) {
      return;
    }
    IterationType iteration =
        actor.pollingLoops.onLoopHeader(
            methodId, loopIndex, variables, context.sharedState.getNextObjectId());
    if (iteration != IterationType.PROGRESS) {
      actor.setPolling();
    }
    if (iteration == IterationType.BUSY_WAITING
        && registry.actors.stream()
            .anyMatch(
                other ->
                    other.index != actor.index && other.getPhase() != ActorThread.Phase.DONE)) {
      actor.awaitUnblocked(PointType.LOCK, "polls again", () -> null, () -> false, null);
    }
  }

  @Override
  public void beforeAccess(Object target, int arrayIndex, String encodedSite) {
    if (isTracking()) {
      AccessSite site = context.decodeSite(encodedSite);
      actor.pollingLoops.onSite(encodedSite);
      actor.reachPoint(
          PointType.MEMORY_ACCESS, site::describe, context.plan.knowledge().isRacy(site));
      AccessRecord record = recordAccess(site, MemoryAccess.of(target, arrayIndex, site));
      context.timeline.recordAccess(actor.index, site, List.of(record));
      countWrite(record);
    }
  }

  @Override
  public void beforeMonitorEnter(Object monitor, String encodedSite) {
    if (isScheduled() && !Thread.holdsLock(monitor)) {
      AccessSite site = context.decodeSite(encodedSite);
      boolean isRacy = context.plan.knowledge().isRacy(site);
      actor.reachPoint(PointType.LOCK, site::describe, isRacy);
      ResourceAccess access = recordAccess(site, MemoryAccess.ofMonitor(monitor)).getResource();
      actor.locks.enterMonitor(monitor, isRacy ? access : null);
    }
  }

  @Override
  public void beforeCall(
      @Nullable Object receiver, @Nullable Object[] arguments, String encodedSite) {
    AccessSite site = context.decodeSite(encodedSite);
    context.onLibraryCall(site, receiver);
    if (!isScheduled()) {
      return;
    }
    if (LibraryModel.isDriverCall(site)) {
      context.plan.knowledge().addObservation(SearchKnowledge.Observation.DRIVER_CALL);
      context.runExplicitStep(site.describe());
    }
    List<MemoryAccess> accesses =
        isTracking() ? context.libraryCalls.findAccesses(site, receiver, arguments) : List.of();
    boolean isRacy = !accesses.isEmpty() && context.plan.knowledge().isRacy(site);
    if (JavaLockHandler.isBlockingAcquisition(site, receiver)) {
      actor.reachPoint(PointType.LOCK, () -> site.member() + "()", isRacy);
    } else {
      actor.reachPoint(PointType.MEMORY_ACCESS, site::describe, isRacy);
    }
    List<AccessRecord> records = new ArrayList<>(accesses.size());
    accesses.forEach(access -> records.add(recordAccess(site, access)));
    OpenCall call = new OpenCall(site, receiver, accesses, records, jdbcCallCount);
    openCalls.push(call);
    actor.pollingLoops.onSite(encodedSite);
    if (!JavaLockHandler.isSynchronizationCall(site, receiver)) {
      context.timeline.recordAccess(actor.index, site, records);
      if (!LibraryModel.isConditionalWrite(site)) {
        countWrites(call);
      }
    }
  }

  @Override
  public void afterCall(@Nullable Object result, String encodedSite) {
    if (!isScheduled()) {
      return;
    }
    actor.pauseIfWoken();
    AccessSite site = context.decodeSite(encodedSite);
    // The calls above the matching one ended with an exception.
    OpenCall call = openCalls.poll();
    while (call != null && !call.site.equals(site)) {
      call = openCalls.poll();
    }
    if (call == null) {
      return;
    }
    context.libraryCalls.recordResult(result, call.accesses);
    if (call.receiver != null && JavaLockHandler.isSynchronizationCall(site, call.receiver)) {
      actor.locks.afterSynchronizationCall(site.member(), call.receiver);
    } else if (LibraryModel.isConditionalWrite(site)
        && !LibraryModel.isFailedAttempt(site, result)) {
      countWrites(call);
    }
    if (call.jdbcCallCount == jdbcCallCount && LibraryModel.executesSql(site, call.receiver)) {
      context.unobservedSql.reportDirectSql();
    }
  }

  /** At a scheduling point, a wait of zero length covers both the timeout and the success. */
  @Override
  public long adjustTimeout(long timeout) {
    return dependsOnlyOnActors() ? 0 : timeout;
  }

  @Override
  public Optional<Boolean> acquireLock(Lock lock, boolean isTimed) {
    return JavaLockHandler.isJdkLock(lock) && !actor.isAbandoned()
        ? Optional.of(actor.locks.acquireLock(lock, isTimed))
        : Optional.empty();
  }

  @Override
  public Optional<Boolean> awaitNotification(Object waitSet, boolean isCondition, boolean isTimed) {
    if (!dependsOnlyOnActors()) {
      return Optional.empty();
    }
    return isCondition
        ? actor.locks.awaitCondition(waitSet, isTimed)
        : actor.locks.awaitMonitor(waitSet, isTimed);
  }

  private AccessRecord recordAccess(AccessSite site, MemoryAccess access) {
    AccessRecord record =
        context.sharedState.recordAccess(actor.index, site, access, actor.locks.getHeldLocks());
    if (context.plan.knowledge().isRacy(site)) {
      context.steps.recordAccess(record.getResource());
    }
    return record;
  }

  private void countWrites(OpenCall call) {
    for (int index = 0; index < call.records.size(); index++) {
      // The effects of JDBC calls are counted from their update counts.
      Object target = call.accesses.get(index).target();
      if (!(target instanceof Connection || target instanceof Statement)
          && !LibraryCallResolver.isConnectionPool(target)) {
        countWrite(call.records.get(index));
      }
    }
    if (LibraryModel.hasUntrackedEffect(call.site, call.receiver)) {
      actor.pollingLoops.addEffects(1);
    }
  }

  private void countWrite(AccessRecord record) {
    if (record.getResource().isWrite()) {
      actor.pollingLoops.onWrite(record.isShared() ? 0 : record.getResource().objectId());
    }
  }

  private boolean dependsOnlyOnActors() {
    return isTracking() && context.helperThreads.findLiveThreads().isEmpty();
  }

  private boolean isScheduled() {
    return staticInitializerDepth == 0 && !actor.isAbandoned();
  }

  private boolean isTracking() {
    return isScheduled() && registry.actors.size() > 1 && !context.sharedState.isFull();
  }
}
