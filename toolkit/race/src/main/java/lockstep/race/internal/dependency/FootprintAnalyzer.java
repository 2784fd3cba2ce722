package lockstep.race.internal.dependency;

import java.sql.Connection;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import lockstep.race.internal.cache.BoundedCache;
import lockstep.race.internal.db.SchemaCatalog;
import lockstep.race.internal.db.SchemaCatalog.StorageModel;
import lockstep.race.internal.dependency.ResourceAccess.ResourceType;
import lockstep.race.internal.dependency.SqlOperation.OperationType;
import lockstep.race.internal.dependency.StepEffects.AttemptResult;
import lockstep.race.internal.dependency.StepEffects.OperationAttempt;
import lockstep.race.internal.dependency.TableEffect.EffectType;
import lockstep.race.jdbc.SqlStatement;

/**
 * Computes the footprint of a step from its statements, their transactions and isolation levels.
 */
public final class FootprintAnalyzer {
  private static final Set<String> DATA_VERBS =
      Set.of("select", "insert", "update", "delete", "merge", "with", "values");
  private static final int MAX_CACHED_STATEMENTS = 10_000;

  private final SchemaCatalog catalog;
  private final Set<DependencyRule> rules;
  private final boolean ordersTransactionStarts;
  private final BoundedCache<SqlStatement, List<TableEffect>> effectsByStatement =
      new BoundedCache<>(MAX_CACHED_STATEMENTS);
  private boolean hasSeenSessionStatement;

  /**
   * Creates an analyzer for one search.
   *
   * @param ordersTransactionStarts true if deadlocks occur, because H2 rolls back the younger
   *     transaction
   */
  public FootprintAnalyzer(
      SchemaCatalog catalog, Set<DependencyRule> rules, boolean ordersTransactionStarts) {
    this.catalog = catalog;
    this.rules = rules;
    this.ordersTransactionStarts = ordersTransactionStarts;
  }

  /**
   * Returns whether an analyzed statement could change the schema or a session's settings, which
   * would invalidate the footprints of other statements.
   */
  public boolean hasSeenSessionStatement() {
    return hasSeenSessionStatement;
  }

  public Footprint computeFootprint(StepEffects step) {
    Set<ResourceAccess> accesses = new LinkedHashSet<>(step.accesses());
    step.attempts().forEach(attempt -> accesses.addAll(findAccesses(attempt)));
    // A waiting statement may have acquired a released lock, and then blocked on the next one.
    List<SqlOperation> waiting = new ArrayList<>(step.waitingOperations());
    for (int remaining = waiting.size(); remaining > 0; remaining--) {
      waiting.removeIf(operation -> addIfAffected(operation, accesses));
    }
    accesses.removeIf(access -> !rules.contains(access.rule()));
    return new Footprint(accesses);
  }

  private boolean addIfAffected(SqlOperation waiting, Set<ResourceAccess> accesses) {
    Set<ResourceAccess> waitingAccesses =
        findAccesses(new OperationAttempt(waiting, AttemptResult.BLOCKED));
    return new Footprint(waitingAccesses).conflictsWith(new Footprint(accesses))
        && accesses.addAll(waitingAccesses);
  }

  private Set<ResourceAccess> findAccesses(OperationAttempt attempt) {
    SqlOperation operation = attempt.operation();
    Set<ResourceAccess> accesses = new LinkedHashSet<>();
    for (TableEffect effect : findEffects(operation)) {
      addExecution(effect, operation, accesses);
    }
    addIsolationEffects(operation, accesses);
    boolean commits =
        operation.type() == OperationType.COMMIT
            || operation.type() == OperationType.EXECUTE_AND_COMMIT;
    boolean canRollBack =
        operation.type() == OperationType.ROLLBACK || attempt.result() == AttemptResult.FAILED;
    if (commits || canRollBack || attempt.result() == AttemptResult.BLOCKED) {
      DependencyRule rule =
          commits
              ? DependencyRule.COMMIT
              : canRollBack ? DependencyRule.LOCK_RELEASE : DependencyRule.DEADLOCK_VICTIM;
      for (SqlOperation member = operation; member != null; member = member.previous()) {
        for (TableEffect effect : findEffects(member)) {
          addHeldLock(effect, rule, accesses);
        }
      }
    }
    return accesses;
  }

  private void addExecution(
      TableEffect effect, SqlOperation operation, Set<ResourceAccess> accesses) {
    switch (effect.type()) {
      case UNKNOWN -> accesses.add(ResourceAccess.UNKNOWN);
      case ADVANCE_COUNTER ->
          accesses.add(toAccess(effect, effect.rule(), ResourceType.COUNTER, true));
      case READ -> {
        accesses.add(toAccess(effect, effect.rule(), ResourceType.COMMITTED_ROWS, false));
        if (operation.isolationLevel() == Connection.TRANSACTION_READ_UNCOMMITTED) {
          accesses.add(toAccess(effect, DependencyRule.DIRTY_READ, ResourceType.ROW_LOCKS, false));
        }
      }
      case SHARED_LOCK, WRITE -> {
        accesses.add(toAccess(effect, effect.rule(), ResourceType.COMMITTED_ROWS, false));
        accesses.add(
            toAccess(
                effect, effect.rule(), ResourceType.ROW_LOCKS, effect.type() == EffectType.WRITE));
      }
    }
  }

  private static void addHeldLock(
      TableEffect effect, DependencyRule rule, Set<ResourceAccess> accesses) {
    boolean isWrite = effect.type() == EffectType.WRITE;
    if (effect.type() == EffectType.UNKNOWN) {
      accesses.add(ResourceAccess.UNKNOWN);
    } else if (isWrite || effect.type() == EffectType.SHARED_LOCK) {
      accesses.add(
          toAccess(
              effect,
              rule,
              ResourceType.ROW_LOCKS,
              isWrite || rule == DependencyRule.DEADLOCK_VICTIM));
      if (rule == DependencyRule.COMMIT) {
        accesses.add(toAccess(effect, rule, ResourceType.COMMITTED_ROWS, isWrite));
      }
    }
  }

  private void addIsolationEffects(SqlOperation operation, Set<ResourceAccess> accesses) {
    // Which statement takes the snapshot differs between engines, and on H2 between tables.
    if (operation.isolationLevel() > Connection.TRANSACTION_READ_COMMITTED
        && !operation.statements().isEmpty()) {
      accesses.add(
          new ResourceAccess(
              DependencyRule.SNAPSHOT, ResourceType.COMMITTED_ROWS, null, 0, null, false));
    }
    if (operation.isolationLevel() == Connection.TRANSACTION_SERIALIZABLE
        && catalog.storageModel() == StorageModel.HEAP) {
      accesses.add(
          new ResourceAccess(
              DependencyRule.SERIALIZABLE,
              ResourceType.COUNTER,
              "serialization order",
              0,
              null,
              true));
    }
    if (ordersTransactionStarts
        && operation.startsTransaction()
        && catalog.storageModel() == StorageModel.MV_STORE) {
      accesses.add(
          new ResourceAccess(
              DependencyRule.DEADLOCK_VICTIM,
              ResourceType.COUNTER,
              "transaction order",
              0,
              null,
              true));
    }
  }

  private List<TableEffect> findEffects(SqlOperation operation) {
    List<TableEffect> effects = new ArrayList<>();
    for (SqlStatement statement : operation.statements()) {
      effects.addAll(effectsByStatement.getOrCompute(statement, this::analyzeStatement));
    }
    if (catalog.storageModel() == StorageModel.INNO_DB) {
      effects.addAll(findInnoDbLocks(effects, operation.isolationLevel()));
    }
    effects.removeIf(effect -> !rules.contains(effect.rule()));
    return effects;
  }

  private static List<TableEffect> findInnoDbLocks(List<TableEffect> effects, int isolationLevel) {
    boolean writes = effects.stream().anyMatch(effect -> effect.type() == EffectType.WRITE);
    boolean locksReadRows = writes || isolationLevel == Connection.TRANSACTION_SERIALIZABLE;
    List<TableEffect> locks = new ArrayList<>();
    for (TableEffect effect : effects) {
      if (effect.type() == EffectType.READ && locksReadRows) {
        locks.add(
            new TableEffect(
                writes ? DependencyRule.GAP_LOCK : DependencyRule.SERIALIZABLE,
                EffectType.SHARED_LOCK,
                effect.name(),
                null));
      } else if (effect.type() == EffectType.WRITE
          && isolationLevel > Connection.TRANSACTION_READ_COMMITTED) {
        locks.add(new TableEffect(DependencyRule.GAP_LOCK, EffectType.WRITE, effect.name(), null));
      }
    }
    return locks;
  }

  private List<TableEffect> analyzeStatement(SqlStatement statement) {
    SqlWords words = SqlWords.of(statement.sql()).orElse(null);
    if (words == null
        || words.words().isEmpty()
        || !DATA_VERBS.contains(words.words().getFirst())
        || words.count("set_config") > 0) {
      hasSeenSessionStatement = true;
      return List.of(TableEffect.UNKNOWN);
    }
    return StatementAnalyzer.analyze(statement, words, catalog);
  }

  private static ResourceAccess toAccess(
      TableEffect effect, DependencyRule rule, ResourceType type, boolean isWrite) {
    return new ResourceAccess(rule, type, effect.name(), 0, effect.key(), isWrite);
  }
}
