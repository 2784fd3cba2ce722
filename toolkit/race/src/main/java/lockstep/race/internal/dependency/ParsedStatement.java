package lockstep.race.internal.dependency;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import lockstep.race.internal.cache.BoundedCache;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.relational.EqualsTo;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.Statement;
import net.sf.jsqlparser.statement.delete.Delete;
import net.sf.jsqlparser.statement.insert.Insert;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.Values;
import net.sf.jsqlparser.statement.update.Update;
import net.sf.jsqlparser.util.TablesNamesFinder;
import org.jspecify.annotations.Nullable;

/**
 * The structure of one SQL statement, without its parameter values. Names are lower case.
 *
 * @param tableNames the tables that the parser found, with their schema if they have one
 * @param targetTable the table that it writes, or the only one that it reads; null if there is none
 * @param columns the columns that an UPDATE assigns or an INSERT lists
 * @param insertedValues the values of a single-row INSERT
 * @param equalities the values that columns of the target must equal for a row to match
 */
record ParsedStatement(
    StatementType type,
    SqlWords words,
    Set<String> tableNames,
    @Nullable String targetTable,
    List<String> columns,
    List<Expression> insertedValues,
    Map<String, Expression> equalities) {

  enum StatementType {
    QUERY,
    INSERT,
    UPDATE,
    DELETE,
    /** A merge, an upsert, or any other statement that can change each table that it names. */
    MULTIPLE_WRITES
  }

  private static final int MAX_CACHED_STATEMENTS = 2_000;
  private static final BoundedCache<String, Optional<ParsedStatement>> CACHE =
      new BoundedCache<>(MAX_CACHED_STATEMENTS);

  /** Returns empty if the parser does not understand the statement. */
  static Optional<ParsedStatement> parse(String sql, SqlWords words) {
    return CACHE.getOrCompute(sql, unused -> parseUncached(sql, words));
  }

  /** Returns whether the statement reads nothing but the matching rows of its target. */
  boolean isSingleTable() {
    return targetTable != null
        && words.count("select") == (type == StatementType.QUERY ? 1 : 0)
        && words.count("table", "with") == 0;
  }

  private static Optional<ParsedStatement> parseUncached(String sql, SqlWords words) {
    try {
      // Complex parsing takes exponential time on nested expressions.
      Statement statement =
          CCJSqlParserUtil.newParser(sql).withAllowComplexParsing(false).Statement();
      return Optional.of(new StructureReader(sql, words, statement).read());
    } catch (ParseException | RuntimeException | StackOverflowError notUnderstood) {
      return Optional.empty();
    }
  }

  private record StructureReader(String sql, SqlWords words, Statement statement) {
    ParsedStatement read() {
      long writeVerbCount = words.count("insert", "update", "delete", "merge", "share", "lock");
      if (statement instanceof Select
          && words.count("insert", "delete", "merge", "set", "into") == 0) {
        return statement instanceof PlainSelect select
                && select.getFromItem() instanceof Table table
                && isEmpty(select.getJoins())
            ? create(StatementType.QUERY, table, List.of(), List.of(), select.getWhere())
            : create(StatementType.QUERY, null, List.of(), List.of(), null);
      }
      return switch (statement) {
        case Insert insert when writeVerbCount == 1 ->
            create(
                StatementType.INSERT,
                insert.getTable(),
                insert.getColumns() == null ? List.of() : insert.getColumns(),
                insert.getSelect() instanceof Values values ? values.getExpressions() : List.of(),
                null);
        case Update update
            when writeVerbCount == 1
                && update.getFromItem() == null
                && isEmpty(update.getJoins())
                && isEmpty(update.getStartJoins()) ->
            create(
                StatementType.UPDATE,
                update.getTable(),
                update.getUpdateSets().stream().flatMap(set -> set.getColumns().stream()).toList(),
                List.of(),
                update.getWhere());
        case Delete delete
            when writeVerbCount == 1
                && isEmpty(delete.getTables())
                && isEmpty(delete.getUsingList())
                && isEmpty(delete.getJoins()) ->
            create(
                StatementType.DELETE, delete.getTable(), List.of(), List.of(), delete.getWhere());
        default -> create(StatementType.MULTIPLE_WRITES, null, List.of(), List.of(), null);
      };
    }

    private ParsedStatement create(
        StatementType type,
        @Nullable Table target,
        List<Column> columns,
        List<? extends Expression> insertedValues,
        @Nullable Expression predicate) {
      Map<String, Expression> equalities = new HashMap<>();
      // The parser and the engines disagree on the precedence of some operators.
      if (predicate != null && words.count("or", "xor", "between") == 0 && !sql.contains("||")) {
        collectEqualities(predicate, equalities);
      }
      return new ParsedStatement(
          type,
          words,
          new TablesNamesFinder<Void>()
              .getTables(statement).stream()
                  .map(StructureReader::normalizeName)
                  .collect(Collectors.toSet()),
          target == null ? null : normalizeName(target.getFullyQualifiedName()),
          columns.stream().map(column -> normalizeName(column.getColumnName())).toList(),
          List.copyOf(insertedValues),
          equalities);
    }

    private static void collectEqualities(
        Expression predicate, Map<String, Expression> equalities) {
      if (predicate instanceof AndExpression and) {
        collectEqualities(and.getLeftExpression(), equalities);
        collectEqualities(and.getRightExpression(), equalities);
      } else if (predicate instanceof ParenthesedExpressionList<?> list && list.size() == 1) {
        collectEqualities(list.getFirst(), equalities);
      } else if (predicate instanceof EqualsTo equality
          && equality.getLeftExpression() instanceof Column column) {
        equalities.put(normalizeName(column.getColumnName()), equality.getRightExpression());
      }
    }

    private static String normalizeName(String name) {
      return name.replace("\"", "").replace("`", "").toLowerCase(Locale.ROOT);
    }

    private static boolean isEmpty(@Nullable List<?> list) {
      return list == null || list.isEmpty();
    }
  }
}
