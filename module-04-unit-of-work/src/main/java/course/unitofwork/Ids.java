package course.unitofwork;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.apache.commons.dbutils.QueryRunner;
import org.apache.commons.dbutils.handlers.ScalarHandler;

/**
 * An id generator. It uses a sequence, so that an address can refer to a person before either is
 * inserted.
 */
public record Ids(DataSource dataSource) {
  public long next() throws SQLException {
    try (Connection connection = dataSource.getConnection()) {
      boolean postgres = connection.getMetaData().getDatabaseProductName().equals("PostgreSQL");
      String sql = postgres ? "SELECT nextval('next_id')" : "SELECT NEXT VALUE FOR next_id";
      return new QueryRunner().query(connection, sql, new ScalarHandler<Number>()).longValue();
    }
  }
}
