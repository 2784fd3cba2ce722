package course.jpa;

import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityNotFoundException;
import jakarta.persistence.LockModeType;
import org.springframework.transaction.annotation.Transactional;

/** Moves money between budgets. Several servers run this class on one database. */
public class BudgetTransfers {
  private final EntityManager entityManager;

  public BudgetTransfers(EntityManager entityManager) {
    this.entityManager = entityManager;
  }

  /**
   * Moves {@code amount} from one budget to another, in the caller's transaction if there is one. A
   * database failure is propagated, and nothing is stored.
   *
   * <p><b>Step 1.</b> No concurrent change of either balance is lost, and no balance becomes
   * negative. A transfer waits for a concurrent one instead of failing. It locks no other budget.
   *
   * <p><b>Step 2.</b> Two concurrent transfers, each in a transaction of its own, never deadlock.
   *
   * <p><b>Step 3.</b> The caller may have loaded either budget earlier in its transaction, and
   * another user may have changed it since then. The transfer uses the current balance. The
   * caller's entities stay managed, and show the new balances. What the caller changed before is
   * kept, including an earlier transfer.
   *
   * @return false, with no change, if the balance of {@code fromId} is less than {@code amount}
   * @throws IllegalArgumentException if the ids are equal or {@code amount} is not positive
   * @throws EntityNotFoundException if one of the budgets does not exist
   */
  @Transactional
  public boolean transfer(long fromId, long toId, long amount) {
    if (fromId == toId || amount <= 0) {
      throw new IllegalArgumentException(
          "fromId and toId must differ and amount must be positive, but were %d, %d and %d."
              .formatted(fromId, toId, amount));
    }
    // TODO 6.6
    Budget from = lockBudget(fromId);
    Budget to = lockBudget(toId);
    if (from.getBalance() < amount) {
      return false;
    }
    from.setBalance(from.getBalance() - amount);
    to.setBalance(to.getBalance() + amount);
    return true;
  }

  private Budget lockBudget(long id) {
    Budget budget = entityManager.find(Budget.class, id);
    if (budget == null) {
      throw new EntityNotFoundException("There is no budget " + id + ".");
    }
    entityManager.lock(budget, LockModeType.PESSIMISTIC_WRITE);
    return budget;
  }
}
