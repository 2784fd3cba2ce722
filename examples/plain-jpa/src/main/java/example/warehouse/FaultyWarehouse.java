package example.warehouse;

import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.LockModeType;

/** Correct for one user, and wrong for two. {@link FixedWarehouse} has the repairs. */
public record FaultyWarehouse(EntityManagerFactory factory) {
  public void receive(long shelfId, int quantity) {
    factory.runInTransaction(entities -> entities.find(Shelf.class, shelfId).quantity += quantity);
  }

  public void moveOne(long sourceId, long targetId) {
    factory.runInTransaction(
        entities -> {
          entities.find(Shelf.class, sourceId, LockModeType.PESSIMISTIC_WRITE).quantity--;
          entities.find(Shelf.class, targetId, LockModeType.PESSIMISTIC_WRITE).quantity++;
        });
  }

  /** Records the delivery in a second transaction, while the first one holds its connection. */
  public void receiveAndRecord(long shelfId, int quantity) {
    factory.runInTransaction(
        entities -> {
          entities.find(Shelf.class, shelfId, LockModeType.PESSIMISTIC_WRITE).quantity += quantity;
          Delivery delivery = new Delivery();
          delivery.quantity = quantity;
          factory.runInTransaction(second -> second.persist(delivery));
        });
  }
}
