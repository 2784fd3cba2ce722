package lockstep.runner.warmup;

/** A sample source that exercises the same parts of javac as a typical exercise file. */
public final class WarmUpSource {
  public static final String PATH = "Sample.java";

  public static final String TEXT =
      """
      import static java.util.stream.Collectors.joining;

      import jakarta.servlet.http.*;
      import java.io.IOException;
      import java.sql.*;
      import java.util.*;
      import javax.sql.DataSource;
      import lockstep.support.Form;
      import lockstep.support.page.*;
      import org.apache.commons.dbutils.QueryRunner;
      import org.apache.commons.dbutils.handlers.ScalarHandler;

      /** A {@link HttpServlet}. */
      final class Sample extends HttpServlet {
        record Row(long id, String name) {}

        enum Mode { SHARED, EXCLUSIVE }

        interface Work<T> {
          T run(Connection connection) throws SQLException;
        }

        private static final String QUERY = \"""
            SELECT name FROM person WHERE id = ?
            \""";
        private final Map<Long, Row> rowsById = new LinkedHashMap<>();
        private final DataSource source;

        Sample(DataSource source) {
          this.source = source;
        }

        Optional<Row> find(Connection connection, long id) throws SQLException {
          List<Row> found = new ArrayList<>();
          try (PreparedStatement query = connection.prepareStatement("SELECT " + id);
              ResultSet rows = query.executeQuery()) {
            while (rows.next()) {
              found.add(new Row(rows.getLong(1), rows.getString("name")));
            }
          }
          return found.stream().filter(row -> row.id() == id).max(Comparator.comparing(Row::name));
        }

        <T> T call(Work<T> work) throws SQLException {
          Connection connection = source.getConnection();
          try {
            return work.run(connection);
          } catch (SQLException | RuntimeException e) {
            connection.rollback();
            throw e;
          } finally {
            connection.close();
          }
        }

        @Override
        protected void doPost(HttpServletRequest request, HttpServletResponse response)
            throws IOException {
          int count = switch (Form.of(request).choice("mode", Mode.class)) {
            case SHARED -> 0;
            case EXCLUSIVE -> 1;
          };
          for (var entry : rowsById.entrySet()) {
            try {
              String name = call(connection ->
                  new QueryRunner().query(connection, QUERY, new ScalarHandler<>(), entry.getKey()));
              count += name == null || !name.isEmpty() ? 1 : 2;
            } catch (Exception e) {
              if (e instanceof SQLException cause && cause.getErrorCode() > 0) {
                throw new IllegalStateException("%d rows".formatted(count), cause);
              }
            }
          }
          new Page(rowsById.values().stream().map(Row::name).collect(joining(", ")))
              .send(request, response);
        }
      }
      """;

  private WarmUpSource() {}
}
