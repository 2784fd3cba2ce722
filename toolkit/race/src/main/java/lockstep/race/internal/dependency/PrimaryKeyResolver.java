package lockstep.race.internal.dependency;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import lockstep.race.internal.db.SchemaCatalog.KeyType;
import lockstep.race.internal.db.SchemaCatalog.TableMetadata;
import lockstep.race.jdbc.SqlStatement;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.JdbcParameter;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.StringValue;
import org.jspecify.annotations.Nullable;

/** Finds the one primary key that a statement is confined to, where that is certain. */
final class PrimaryKeyResolver {
  private static final Pattern NOT_ALPHANUMERIC = Pattern.compile("[^a-z0-9]");

  private PrimaryKeyResolver() {}

  /** Returns null if the statement can access any row of {@code table}. */
  static @Nullable Object findKey(
      ParsedStatement parsed, SqlStatement statement, TableMetadata table) {
    if (!parsed.isSingleTable() || table.primaryKey().isEmpty()) {
      return null;
    }
    List<Object> key = new ArrayList<>();
    for (Map.Entry<String, KeyType> column : table.primaryKey().entrySet()) {
      Object value =
          normalizeValue(
              evaluate(findExpression(parsed, table, column.getKey()), statement),
              column.getValue());
      if (value == null) {
        return null;
      }
      key.add(value);
    }
    return key;
  }

  private static @Nullable Expression findExpression(
      ParsedStatement parsed, TableMetadata table, String column) {
    if (parsed.type() != ParsedStatement.StatementType.INSERT) {
      return parsed.equalities().get(column);
    }
    List<String> columns = parsed.columns().isEmpty() ? table.columns() : parsed.columns();
    int index = columns.indexOf(column);
    // OVERRIDING USER VALUE makes the engine generate the key.
    boolean isReliable =
        columns.size() == parsed.insertedValues().size() && parsed.words().count("overriding") == 0;
    return index >= 0 && isReliable ? parsed.insertedValues().get(index) : null;
  }

  static @Nullable Object evaluate(@Nullable Expression expression, SqlStatement statement) {
    return switch (expression) {
      case LongValue number when number.getBigIntegerValue().bitLength() < Long.SIZE ->
          number.getValue();
      case StringValue text when text.getPrefix() == null -> text.getValue();
      case JdbcParameter parameter when !parameter.isUseFixedIndex() ->
          statement.parameters().get(parameter.getIndex());
      case null, default -> null;
    };
  }

  /** Maps values that any collation could treat as equal to the same result. */
  private static @Nullable Object normalizeValue(@Nullable Object value, KeyType type) {
    if (type == KeyType.INTEGER
        && (value instanceof Long || value instanceof Integer || value instanceof Short)) {
      return ((Number) value).longValue();
    }
    if (type == KeyType.TEXT
        && value instanceof String text
        && text.chars().allMatch(c -> c < 128)) {
      return NOT_ALPHANUMERIC.matcher(text.toLowerCase(Locale.ROOT)).replaceAll("");
    }
    return null;
  }
}
