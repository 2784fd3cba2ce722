package lockstep.race.internal.memory;

import java.sql.Connection;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import lockstep.race.internal.classloading.AccessSite;
import lockstep.race.internal.classloading.ClassLoaderPool;
import lockstep.race.internal.memory.LibraryModel.ObjectCategory;
import lockstep.race.internal.model.SearchKnowledge;
import org.jspecify.annotations.Nullable;

/** Translates the library calls of one execution into accesses, following views to their source. */
public final class LibraryCallResolver {
  // Which pool is behind a data source is not known, so all pools count as one object.
  private static final Object CONNECTION_POOLS = new Object();

  private final SearchKnowledge knowledge;
  private final IdentityHashMap<Object, List<Object>> sourcesByView = new IdentityHashMap<>();

  public LibraryCallResolver(SearchKnowledge knowledge) {
    this.knowledge = knowledge;
  }

  public synchronized List<MemoryAccess> findAccesses(
      AccessSite site, @Nullable Object receiver, @Nullable Object[] arguments) {
    List<MemoryAccess> accesses = new ArrayList<>(2);
    if (receiver != null) {
      if (isMonitorMethod(site)) {
        return List.of(MemoryAccess.ofMonitor(receiver));
      }
      ObjectCategory category = LibraryModel.getCategory(receiver);
      if (category == ObjectCategory.MUTABLE) {
        addObject(receiver, LibraryModel.writesReceiver(site, receiver), site, accesses);
      }
      if (category == ObjectCategory.CONNECTION_PROVIDER
          || (receiver instanceof Connection && site.member().equals("close"))) {
        addPoolAccess(accesses);
      }
    }
    for (int index = 0; index < arguments.length; index++) {
      Object argument = arguments[index];
      if (argument == null) {
        continue;
      }
      ObjectCategory category = LibraryModel.getCategory(argument);
      if (category == ObjectCategory.MUTABLE) {
        addObject(argument, LibraryModel.writesArgument(site, index), null, accesses);
      } else if ((LibraryModel.isReflective(site) || LibraryModel.managesEntities(receiver))
          && ClassLoaderPool.isApplicationCode(argument.getClass())) {
        accesses.add(new MemoryAccess(argument, null, null, true));
      }
    }
    return accesses;
  }

  /** If {@code result} is a view, records that it shows the objects that the call accessed. */
  public synchronized void recordResult(@Nullable Object result, List<MemoryAccess> accesses) {
    if (result == null
        || accesses.isEmpty()
        || !LibraryModel.isView(result)
        || sourcesByView.size() > SharedStateTracker.MAX_OBJECTS) {
      return;
    }
    sourcesByView.computeIfAbsent(
        result, view -> accesses.stream().map(MemoryAccess::target).toList());
  }

  /** Returns the objects that {@code view} was obtained from, such as the lock of a condition. */
  public synchronized List<Object> getSources(Object view) {
    return sourcesByView.getOrDefault(view, List.of());
  }

  private void addObject(
      Object target,
      boolean isWrite,
      @Nullable AccessSite receivedCall,
      List<MemoryAccess> accesses) {
    accesses.add(MemoryAccess.ofObject(target, isWrite));
    List<Object> sources = getSources(target);
    if (!sources.isEmpty()) {
      boolean writesSources =
          receivedCall == null ? isWrite : LibraryModel.writesThroughView(receivedCall, target);
      sources.forEach(source -> accesses.add(MemoryAccess.ofObject(source, writesSources)));
    }
  }

  private void addPoolAccess(List<MemoryAccess> accesses) {
    if (knowledge.hasObserved(SearchKnowledge.Observation.POOL_EXHAUSTED)) {
      accesses.add(MemoryAccess.ofObject(CONNECTION_POOLS, true));
    }
  }

  /** Returns whether {@code target} is the object that stands for all connection pools. */
  public static boolean isConnectionPool(Object target) {
    return CONNECTION_POOLS.equals(target);
  }

  public static boolean isMonitorMethod(AccessSite site) {
    return switch (site.member()) {
      case "wait", "notify", "notifyAll" -> true;
      default -> false;
    };
  }
}
