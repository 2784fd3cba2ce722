package shop;

import java.sql.SQLException;
import javax.sql.DataSource;
import org.apache.commons.dbutils.QueryRunner;
import org.apache.commons.dbutils.handlers.ScalarHandler;

record Shop(DataSource database) {
  boolean buy(String item) throws SQLException {
    QueryRunner sql = new QueryRunner(database);
    int left = sql.query("SELECT on_shelf FROM stock WHERE item = ?", new ScalarHandler<>(), item);
    if (left == 0) {
      return false;
    }
    sql.update("UPDATE stock SET on_shelf = on_shelf - 1 WHERE item = ?", item);
    return true;
  }
}
