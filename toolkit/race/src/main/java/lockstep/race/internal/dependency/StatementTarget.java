package lockstep.race.internal.dependency;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import lockstep.race.jdbc.SqlStatement;

/**
 * The rows that a statement is about, as far as its text shows. It serves explanations, so unlike a
 * footprint it may be incomplete.
 *
 * @param selection the values that its WHERE clause requires of columns
 */
public record StatementTarget(Effect effect, Set<String> tables, Map<String, String> selection) {
  /** What the statement does to those rows. */
  public enum Effect {
    READ,
    INSERT,
    UPDATE,
    DELETE
  }

  /** Returns empty if the statement is not understood. */
  public static Optional<StatementTarget> of(SqlStatement statement) {
    return SqlWords.of(statement.sql())
        .flatMap(words -> ParsedStatement.parse(statement.sql(), words))
        .flatMap(parsed -> of(parsed, statement));
  }

  private static Optional<StatementTarget> of(ParsedStatement parsed, SqlStatement statement) {
    Map<String, String> selection = new HashMap<>();
    parsed
        .equalities()
        .forEach(
            (column, expression) -> {
              Object value = PrimaryKeyResolver.evaluate(expression, statement);
              if (value != null) {
                selection.put(column, value.toString());
              }
            });
    Set<String> target = parsed.targetTable() == null ? Set.of() : Set.of(parsed.targetTable());
    return Optional.ofNullable(
        switch (parsed.type()) {
          case QUERY -> new StatementTarget(Effect.READ, parsed.tableNames(), selection);
          case INSERT -> new StatementTarget(Effect.INSERT, target, Map.of());
          case UPDATE -> new StatementTarget(Effect.UPDATE, target, selection);
          case DELETE -> new StatementTarget(Effect.DELETE, target, selection);
          case MULTIPLE_WRITES -> null;
        });
  }

  /** Returns whether both statements select the same rows of the same table. */
  public boolean hasSameRows(StatementTarget other) {
    return tables.equals(other.tables) && selection.equals(other.selection);
  }

  /** Returns false if the statements cannot be about the same row. */
  public boolean mayOverlap(StatementTarget other) {
    return !Collections.disjoint(tables, other.tables)
        && selection.entrySet().stream()
            .allMatch(
                entry ->
                    other
                        .selection
                        .getOrDefault(entry.getKey(), entry.getValue())
                        .equals(entry.getValue()));
  }
}
