package course.jpa.racetest;

import java.sql.SQLException;

/**
 * The balances of gift cards, in cents. Amounts are positive, and a card is issued before any other
 * method names it.
 *
 * <p>Any number of users may call the methods at once, on any number of servers. The results and
 * the balances are then the same as if the calls had run one after the other, in some order. No
 * call throws because of a concurrent call.
 *
 * <p>If the database fails, a call either throws and changes nothing, or tries again and completes
 * normally.
 */
public interface GiftCards {
  /** Creates a card with a balance of {@code amount}. */
  void issue(long cardId, int amount) throws SQLException;

  int getBalance(long cardId) throws SQLException;

  /** Adds {@code amount} to the balance. */
  void topUp(long cardId, int amount) throws SQLException;

  /**
   * Subtracts {@code amount} from the balance and returns true. If, and only if, the balance is
   * less than {@code amount}, it changes nothing and returns false.
   */
  boolean pay(long cardId, int amount) throws SQLException;

  /**
   * Moves {@code amount} to another card and returns true. If, and only if, the source's balance is
   * less than {@code amount}, it changes nothing and returns false.
   */
  boolean transfer(long sourceId, long targetId, int amount) throws SQLException;
}
