package example.warehouse;

import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.LockModeType;
import java.util.List;

/** The operations of {@link FaultyWarehouse}, for any number of users. */
public record FixedWarehouse(EntityManagerFactory factory) {
  public void receive(long shelfId, int quantity) {
    factory.runInTransaction(
        entities -> {
          entities.find(Shelf.class, shelfId, LockModeType.PESSIMISTIC_WRITE).quantity += quantity;
          Delivery delivery = new Delivery();
          delivery.quantity = quantity;
          entities.persist(delivery);
        });
  }

  /** Locks the shelves in the order of their ids, so that two moves cannot wait for each other. */
  public void moveOne(long sourceId, long targetId) {
    factory.runInTransaction(
        entities -> {
          for (long id : List.of(Math.min(sourceId, targetId), Math.max(sourceId, targetId))) {
            entities.find(Shelf.class, id, LockModeType.PESSIMISTIC_WRITE).quantity +=
                id == sourceId ? -1 : 1;
          }
        });
  }

  /** Fails if another user changes the product at the same time. */
  public void increasePrice(long productId, int cents) {
    factory.runInTransaction(
        entities -> entities.find(Product.class, productId).priceInCents += cents);
  }
}
