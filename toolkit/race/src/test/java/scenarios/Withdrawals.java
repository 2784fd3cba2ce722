package scenarios;

import java.sql.SQLException;
import javax.sql.DataSource;

/** Ways to withdraw the whole balance of account 1, each with a race or a guard of its own. */
final class Withdrawals {
  private final DataSource source;

  Withdrawals(DataSource source) {
    this.source = source;
  }

  int readBalance() throws SQLException {
    return BankQueries.runAutoCommit(source, "SELECT balance FROM account WHERE id = 1");
  }

  void readOtherAccount(int count) throws SQLException {
    for (int i = 0; i < count; i++) {
      BankQueries.runAutoCommit(source, "SELECT balance FROM account WHERE id = 3");
    }
  }

  boolean checkThenWithdraw() throws SQLException {
    if (readBalance() < 100) {
      return false;
    }
    addToBalance(-100);
    return true;
  }

  boolean withdrawAtomically() throws SQLException {
    return BankQueries.runAutoCommit(
            source, "UPDATE account SET balance = 0 WHERE id = 1 AND balance = 100")
        == 1;
  }

  /** Fails only with three preemptions: both withdraw, and both then undo. */
  boolean withdrawThenUndoOverdraft() throws SQLException {
    if (!checkThenWithdraw()) {
      return false;
    }
    if (readBalance() >= 0) {
      return true;
    }
    addToBalance(100);
    return false;
  }

  /** Optimistic, but the last attempt overwrites whatever the row holds. */
  void incrementWithUnsafeFallback(int maxAttempts) throws SQLException {
    int balance = 0;
    for (int attempt = 0; attempt < maxAttempts; attempt++) {
      balance = readBalance();
      String sql = "UPDATE account SET balance = %d WHERE id = 1 AND balance = %d";
      if (BankQueries.runAutoCommit(source, sql.formatted(balance + 1, balance)) == 1) {
        return;
      }
    }
    BankQueries.runAutoCommit(
        source, "UPDATE account SET balance = " + (balance + 1) + " WHERE id = 1");
  }

  private void addToBalance(int amount) throws SQLException {
    BankQueries.runAutoCommit(
        source, "UPDATE account SET balance = balance + " + amount + " WHERE id = 1");
  }
}
