package lockstep.race.internal.db;

import java.sql.Connection;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.dbutils.QueryRunner;
import org.jspecify.annotations.Nullable;

/** Executes the explorer's own SQL, which is not part of any timeline. */
public final class SqlExecutor {
  // DbUtils would ask the server for each parameter's type, or else bind every null as text.
  public static final QueryRunner RUNNER =
      new QueryRunner(/* pmdKnownBroken= */ true) {
        @Override
        public void fillStatement(
            PreparedStatement statement,
            @Nullable ParameterMetaData unused,
            @Nullable Object... parameters)
            throws SQLException {
          for (int i = 0; i < parameters.length; i++) {
            statement.setObject(i + 1, parameters[i]);
          }
        }
      };

  private SqlExecutor() {}

  public static void executeScript(Connection connection, String script) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(script);
    }
  }

  public static List<String> queryStrings(Connection connection, String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      List<String> values = new ArrayList<>();
      while (rows.next()) {
        values.add(rows.getString(1));
      }
      return values;
    }
  }
}
