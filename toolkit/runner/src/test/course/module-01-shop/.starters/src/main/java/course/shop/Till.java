package course.shop;

import java.sql.SQLException;
import javax.sql.DataSource;
import org.apache.commons.dbutils.QueryRunner;

public class Till {
  public void sell(DataSource database, Item item) throws SQLException {
    QueryRunner sql = new QueryRunner(database);
    int total = new Prices().total(item);
    int cash = sql.query("SELECT cash FROM till", row -> row.next() ? row.getInt(1) : 0);
    sql.update("UPDATE till SET cash = ?", cash + total);
  }
}
