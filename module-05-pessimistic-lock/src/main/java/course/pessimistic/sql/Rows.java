package course.pessimistic.sql;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.dbutils.ResultSetHandler;

/** Maps the rows of a query result to objects. */
public final class Rows {
  /** Maps the current row of a result set. */
  @FunctionalInterface
  public interface Reader<T> {
    T read(ResultSet row) throws SQLException;
  }

  private Rows() {}

  public static <T> ResultSetHandler<List<T>> all(Reader<T> reader) {
    return rows -> {
      List<T> objects = new ArrayList<>();
      while (rows.next()) {
        objects.add(reader.read(rows));
      }
      return objects;
    };
  }

  public static <T> ResultSetHandler<Optional<T>> first(Reader<T> reader) {
    return rows -> rows.next() ? Optional.of(reader.read(rows)) : Optional.empty();
  }

  /** Reads an id from {@code column}, or returns empty if it is NULL. */
  public static Optional<Long> optionalId(ResultSet row, String column) throws SQLException {
    return Optional.ofNullable(row.getObject(column, Long.class));
  }
}
