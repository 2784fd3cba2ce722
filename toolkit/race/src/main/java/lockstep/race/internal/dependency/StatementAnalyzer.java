package lockstep.race.internal.dependency;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import lockstep.race.internal.db.SchemaCatalog;
import lockstep.race.internal.db.SchemaCatalog.KeyType;
import lockstep.race.internal.db.SchemaCatalog.StorageModel;
import lockstep.race.internal.db.SchemaCatalog.TableMetadata;
import lockstep.race.internal.dependency.ParsedStatement.StatementType;
import lockstep.race.internal.dependency.TableEffect.EffectType;
import lockstep.race.jdbc.SqlStatement;
import org.jspecify.annotations.Nullable;

/** Computes the effects of one statement from its text, its parameters and the catalog. */
final class StatementAnalyzer {
  private final SchemaCatalog catalog;
  private final List<TableEffect> effects = new ArrayList<>();

  private StatementAnalyzer(SchemaCatalog catalog) {
    this.catalog = catalog;
  }

  static List<TableEffect> analyze(SqlStatement statement, SqlWords words, SchemaCatalog catalog) {
    Set<String> tableNames = catalog.tables().keySet();
    if (catalog.hasCustomLogic()
        || words.callsUnknownFunction(tableNames)
        || !Collections.disjoint(words.words(), catalog.viewNames())) {
      return List.of(TableEffect.UNKNOWN);
    }
    ParsedStatement parsed = ParsedStatement.parse(statement.sql(), words).orElse(null);
    if (parsed == null || !tableNames.containsAll(parsed.tableNames())) {
      return List.of(TableEffect.UNKNOWN);
    }
    StatementAnalyzer analyzer = new StatementAnalyzer(catalog);
    analyzer.addGeneratedValues(words);
    analyzer.addTables(parsed, statement);
    return analyzer.effects;
  }

  private void addTables(ParsedStatement parsed, SqlStatement statement) {
    boolean isLockingQuery =
        parsed.type() == StatementType.QUERY && parsed.words().count("update", "share", "lock") > 0;
    TableMetadata target =
        parsed.targetTable() == null ? null : catalog.tables().get(parsed.targetTable());
    if (target != null) {
      Object key = PrimaryKeyResolver.findKey(parsed, statement, target);
      if (parsed.type() != StatementType.QUERY) {
        addWrite(parsed, target, key);
      } else if (isLockingQuery) {
        add(DependencyRule.ROW_LOCK, EffectType.WRITE, target.name(), key);
      } else {
        add(DependencyRule.ROW_READ, EffectType.READ, target.name(), key);
      }
      if (parsed.isSingleTable()) {
        return;
      }
    }
    for (TableMetadata table : catalog.tables().values()) {
      if (!parsed.words().words().contains(table.name())) {
        continue;
      }
      if (parsed.type() == StatementType.MULTIPLE_WRITES) {
        addWrite(parsed, table, null);
      } else {
        add(
            DependencyRule.SUBQUERY,
            isLockingQuery ? EffectType.WRITE : EffectType.READ,
            table.name(),
            null);
      }
    }
  }

  private void addWrite(ParsedStatement parsed, TableMetadata table, @Nullable Object key) {
    StatementType type = parsed.type();
    boolean isUpdate = type == StatementType.UPDATE;
    boolean canInsert = type == StatementType.INSERT || type == StatementType.MULTIPLE_WRITES;
    boolean changesKey =
        isUpdate && !Collections.disjoint(parsed.columns(), table.primaryKey().keySet());
    boolean changesUniqueIndex =
        isUpdate
            ? !Collections.disjoint(parsed.columns(), table.uniqueColumns())
            : !table.uniqueColumns().isEmpty();
    add(DependencyRule.ROW_LOCK, EffectType.WRITE, table.name(), key);
    if (changesKey) {
      add(DependencyRule.KEY_UPDATE, EffectType.WRITE, table.name(), null);
    }
    if (changesUniqueIndex) {
      add(DependencyRule.UNIQUE_INDEX, EffectType.WRITE, toUniqueIndexName(table), null);
    }
    if (catalog.storageModel() == StorageModel.INNO_DB && (!isUpdate || changesUniqueIndex)) {
      add(DependencyRule.GAP_LOCK, EffectType.WRITE, table.name(), null);
    }
    if (canInsert || parsed.words().count("default") > 0) {
      addDefaultValues(table);
    }
    if (table.hasIdentityColumn() && (canInsert || changesKey || changesUniqueIndex)) {
      add(DependencyRule.GENERATED_VALUE, EffectType.ADVANCE_COUNTER, table.name(), null);
    }
    if (changesRowOrder(table, canInsert, isUpdate)) {
      add(
          DependencyRule.ROW_ORDER,
          EffectType.ADVANCE_COUNTER,
          "row order of " + table.name(),
          null);
    }
    addParentLocks(table);
    // InnoDB lets a foreign key reference any indexed column.
    boolean changesReferencedColumn =
        changesKey || changesUniqueIndex || catalog.storageModel() == StorageModel.INNO_DB;
    if (type != StatementType.INSERT && (!isUpdate || changesReferencedColumn)) {
      addChildWrites(table, new HashSet<>());
    }
  }

  private boolean changesRowOrder(TableMetadata table, boolean canInsert, boolean isUpdate) {
    return switch (catalog.storageModel()) {
      case HEAP -> canInsert || isUpdate;
      case MV_STORE ->
          canInsert && !List.copyOf(table.primaryKey().values()).equals(List.of(KeyType.INTEGER));
      case INNO_DB -> false;
    };
  }

  private void addParentLocks(TableMetadata table) {
    for (String parent : table.parentTables()) {
      add(DependencyRule.FOREIGN_KEY, EffectType.SHARED_LOCK, parent, null);
    }
  }

  /** Assumes that every foreign key cascades. */
  private void addChildWrites(TableMetadata table, Set<String> visitedTables) {
    for (TableMetadata child : catalog.findChildTables(table)) {
      if (visitedTables.add(child.name())) {
        add(DependencyRule.FOREIGN_KEY, EffectType.WRITE, child.name(), null);
        add(DependencyRule.FOREIGN_KEY, EffectType.WRITE, toUniqueIndexName(child), null);
        addParentLocks(child);
        addChildWrites(child, visitedTables);
      }
    }
  }

  private void addDefaultValues(TableMetadata table) {
    for (String expression : table.expressions()) {
      SqlWords words = SqlWords.of(expression).orElse(null);
      if (words == null
          || words.count("select", "table") > 0
          || words.callsUnknownFunction(Set.of())) {
        effects.add(TableEffect.UNKNOWN);
      } else {
        addGeneratedValues(words);
      }
    }
  }

  private void addGeneratedValues(SqlWords words) {
    if (words.usesSequence()) {
      // The sequence could be the one behind an identity column.
      add(DependencyRule.GENERATED_VALUE, EffectType.ADVANCE_COUNTER, null, null);
    }
    if (words.usesClock()) {
      add(DependencyRule.GENERATED_VALUE, EffectType.ADVANCE_COUNTER, "database clock", null);
    }
  }

  private void add(
      DependencyRule rule, EffectType type, @Nullable String name, @Nullable Object key) {
    effects.add(new TableEffect(rule, type, name, key));
  }

  private static String toUniqueIndexName(TableMetadata table) {
    return "unique index of " + table.name();
  }
}
