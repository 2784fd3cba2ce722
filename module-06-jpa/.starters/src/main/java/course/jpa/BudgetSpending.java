package course.jpa;

import jakarta.persistence.EntityManager;
import org.springframework.transaction.annotation.Transactional;

/** Pays invoices from budgets. Several servers change the balances in one database. */
public class BudgetSpending {
  private final EntityManager entityManager;

  public BudgetSpending(EntityManager entityManager) {
    this.entityManager = entityManager;
  }

  /**
   * <b>Step 3.</b> Subtracts {@code amount} from the balance of a budget. No concurrent change of
   * that balance is lost, and it never becomes negative. A call waits for a concurrent one instead
   * of failing. A database failure is propagated. The caller has no open transaction.
   *
   * @param amount a positive number
   * @return false, with no change, if the budget does not exist or has less than {@code amount}
   */
  @Transactional
  public synchronized boolean spend(long budgetId, long amount) {
    // TODO 6.7
    Budget budget = entityManager.find(Budget.class, budgetId);
    if (budget == null || budget.getBalance() < amount) {
      return false;
    }
    budget.setBalance(budget.getBalance() - amount);
    return true;
  }
}
