package lockstep.race.anomaly;

import java.sql.SQLException;
import java.util.List;
import lockstep.race.anomaly.AccountFixture.AccountSession;

/** For each anomaly, the smallest two transactions that can show it. */
record AnomalyPrograms(AccountFixture accounts) {
  private static final String COUNT_LARGE_ACCOUNTS =
      "SELECT COUNT(*) FROM account WHERE balance >= 30";
  private static final String SUM_BALANCES = "SELECT SUM(balance) FROM account WHERE id IN (1, 2)";

  void declareProgram(Anomaly anomaly) {
    switch (anomaly) {
      case G0 -> declareDirtyWrite();
      case G1A -> declareDirtyRead(alice -> alice.getConnection().rollback(), "Alice rolled back");
      case G1B ->
          declareDirtyRead(alice -> alice.setBalance(1, 11), "Alice replaced before her commit");
      case G1C -> declareCircularFlow();
      case OTV -> declareVanishingTransaction();
      case PMP -> declarePhantom();
      case P4 -> declareLostUpdate(user -> {});
      case G_SINGLE -> declareReadSkew();
      case G2_ITEM -> declareWriteSkew();
      case G2 -> declarePredicateWriteSkew();
      case OFFLINE -> declareLostUpdate(user -> user.getConnection().commit());
    }
  }

  private void declareDirtyWrite() {
    accounts.addActor("Alice", alice -> setBothBalances(alice, 11, 21));
    accounts.addActor("Bob", bob -> setBothBalances(bob, 12, 22));
    accounts.reportAnomalyIfBalancesAre(
        List.of(List.of(12, 21), List.of(11, 22)),
        "Each wrote both accounts, yet one holds Alice's value and the other Bob's.");
  }

  private void declareDirtyRead(AccountFixture.TransactionBody afterWrite, String explanation) {
    accounts.addActor(
        "Alice",
        alice -> {
          alice.setBalance(1, 99);
          afterWrite.run(alice);
        });
    AccountSession bob = accounts.addActor("Bob", user -> user.readBalance(1));
    accounts.reportAnomalyIf(
        () -> bob.hasCommittedAfterReading(99), "Bob read 99, which " + explanation + ".");
  }

  private void declareCircularFlow() {
    AccountSession alice = accounts.addActor("Alice", user -> writeThenRead(user, 1, 2));
    AccountSession bob = accounts.addActor("Bob", user -> writeThenRead(user, 2, 1));
    accounts.reportAnomalyIf(
        () -> alice.hasCommittedAfterReading(99) && bob.hasCommittedAfterReading(99),
        "Each read what the other wrote, so neither came first.");
  }

  private void declareVanishingTransaction() {
    accounts.addActor("Alice", alice -> setBothBalances(alice, 5, 25));
    AccountSession bob = accounts.addActor("Bob", AnomalyPrograms::readBothBalances);
    accounts.reportAnomalyIf(
        () -> bob.hasCommittedAfterReading(5, 20),
        "Bob saw Alice's transfer in the first account, and then the old balance in the second.");
  }

  private void declarePhantom() {
    AccountSession alice =
        accounts.addActor(
            "Alice",
            user -> {
              user.read(COUNT_LARGE_ACCOUNTS);
              user.read(COUNT_LARGE_ACCOUNTS);
            });
    accounts.addActor("Bob", bob -> bob.write("INSERT INTO account VALUES (3, 30)"));
    accounts.reportAnomalyIf(
        () -> alice.hasCommittedAfterReading(0, 1),
        "Alice ran the same query twice in one transaction and got different results.");
  }

  private void declareLostUpdate(AccountFixture.TransactionBody betweenReadAndWrite) {
    AccountSession alice =
        accounts.addActor("Alice", user -> addToBalance(user, 1, betweenReadAndWrite));
    AccountSession bob =
        accounts.addActor("Bob", user -> addToBalance(user, 2, betweenReadAndWrite));
    accounts.reportAnomalyIf(
        () -> alice.hasCommittedAfterReading(10) && bob.hasCommittedAfterReading(10),
        "Both added to a balance of 10 and both committed, so one deposit is lost.");
  }

  private void declareReadSkew() {
    AccountSession alice = accounts.addActor("Alice", AnomalyPrograms::readBothBalances);
    accounts.addActor("Bob", bob -> setBothBalances(bob, 5, 25));
    accounts.reportAnomalyIf(
        () -> alice.hasCommittedAfterReading(10, 25),
        "The accounts always hold 30 together, but Alice counted 35.");
  }

  private void declareWriteSkew() {
    accounts.addActor("Alice", alice -> withdrawThirty(alice, 1));
    accounts.addActor("Bob", bob -> withdrawThirty(bob, 2));
    accounts.reportAnomalyIfBalancesAre(
        List.of(List.of(-20, -10)),
        "Each saw 30 in all and took it from a different account, so the total is now -30.");
  }

  private void declarePredicateWriteSkew() {
    accounts.addActor("Alice", alice -> openTheOnlyLargeAccount(alice, 3));
    accounts.addActor("Bob", bob -> openTheOnlyLargeAccount(bob, 4));
    accounts.reportAnomalyIfBalancesAre(
        List.of(List.of(10, 20, 30, 30)),
        "Each saw that there was no large account and opened one, so now there are two.");
  }

  private static void setBothBalances(AccountSession user, int first, int second)
      throws SQLException {
    user.setBalance(1, first);
    user.setBalance(2, second);
  }

  private static void readBothBalances(AccountSession user) throws SQLException {
    user.readBalance(1);
    user.readBalance(2);
  }

  private static void writeThenRead(AccountSession user, int written, int read)
      throws SQLException {
    user.setBalance(written, 99);
    user.readBalance(read);
  }

  private static void addToBalance(
      AccountSession user, int amount, AccountFixture.TransactionBody between) throws SQLException {
    int balance = user.readBalance(1);
    between.run(user);
    user.setBalance(1, balance + amount);
  }

  private static void withdrawThirty(AccountSession user, int id) throws SQLException {
    if (user.read(SUM_BALANCES) >= 30) {
      user.write("UPDATE account SET balance = balance - 30 WHERE id = " + id);
    }
  }

  private static void openTheOnlyLargeAccount(AccountSession user, int id) throws SQLException {
    if (user.read(COUNT_LARGE_ACCOUNTS) == 0) {
      user.write("INSERT INTO account VALUES (" + id + ", 30)");
    }
  }
}
