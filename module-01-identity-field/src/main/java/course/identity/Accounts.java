package course.identity;

import java.sql.ResultSet;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.apache.commons.dbutils.QueryRunner;

/**
 * The table {@code account}. No two accounts have the same {@code login}: the column is declared
 * UNIQUE. Several servers and threads use this class concurrently, on H2 or on PostgreSQL.
 *
 * <p>A login that is taken is reported by the return value, never by an exception. Any other
 * constraint violation or database failure is reported by an {@link SQLException}, never by the
 * return value. No call leaves a connection open.
 *
 * @see SqlErrors
 */
public final class Accounts {
  private final QueryRunner sql;

  public Accounts(DataSource database) {
    this.sql = new QueryRunner(database);
  }

  /**
   * Opens an account.
   *
   * @return true if the account was created; false if the login is taken, and then nothing has
   *     changed
   */
  public boolean open(String login, String fullName) throws SQLException {
    // TODO 1.3, step 1
    if (isTaken(login)) {
      return false;
    }
    sql.update("INSERT INTO account (login, full_name) VALUES (?, ?)", login, fullName);
    return true;
  }

  /**
   * Gives an existing account another login. It stays the same account, with the same id, and its
   * old login becomes free.
   *
   * @return true if the account now has that login; false if another account has it, and then
   *     nothing has changed
   */
  public boolean rename(long id, String login) throws SQLException {
    // TODO 1.3, step 2
    if (isTaken(login)) {
      return false;
    }
    sql.update(
        "INSERT INTO account (login, full_name) SELECT ?, full_name FROM account WHERE id = ?",
        login,
        id);
    sql.update("DELETE FROM account WHERE id = ?", id);
    return true;
  }

  private boolean isTaken(String login) throws SQLException {
    return sql.query("SELECT id FROM account WHERE login = ?", ResultSet::next, login);
  }
}
