package course.jpa;

import jakarta.persistence.OptimisticLockException;
import java.util.function.Supplier;
import org.springframework.transaction.IllegalTransactionStateException;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Repeats a computed change after a conflict. Never use it for a user's form, whose version stays
 * stale. All requests share one instance.
 */
public class ConflictRetry {
  private final TransactionTemplate transactions;

  public ConflictRetry(TransactionTemplate transactions) {
    this.transactions = transactions;
  }

  /**
   * Runs {@code work}, which loads and changes entities, and commits it.
   *
   * <p><b>Step 1.</b> After a conflict, nothing of that attempt is stored, and {@code work} runs
   * again in a new transaction with a new persistence context. A conflict is JPA's {@code
   * OptimisticLockException} or Spring's {@code OptimisticLockingFailureException}, from {@code
   * work} or from the commit. Any other exception is propagated at once, and nothing is stored.
   *
   * <p><b>Step 2.</b> Each call makes at most {@code maxAttempts} attempts, and then throws the
   * conflict of the last one. It does not run {@code work} at all if the caller has an open
   * transaction, because that transaction could not be repeated.
   *
   * @return the result of the attempt that was committed
   * @throws IllegalArgumentException if {@code maxAttempts} is less than 1
   * @throws IllegalTransactionStateException if the caller has an open transaction
   */
  @Transactional
  public <T> T run(int maxAttempts, Supplier<T> work) {
    // TODO 6.8
    try {
      return transactions.execute(status -> work.get());
    } catch (OptimisticLockException conflict) {
      return transactions.execute(status -> work.get());
    }
  }
}
