package example.warehouse;

import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.PersistenceConfiguration;
import javax.sql.DataSource;

/** The persistence unit. */
public final class WarehouseUnit {
  private WarehouseUnit() {}

  /** Returns a configuration that uses the existing tables of {@code dataSource}. */
  public static PersistenceConfiguration configure(DataSource dataSource) {
    return new PersistenceConfiguration("warehouse")
        .managedClass(Shelf.class)
        .managedClass(Product.class)
        .managedClass(Delivery.class)
        .property("jakarta.persistence.nonJtaDataSource", dataSource);
  }

  /** Starts Hibernate and lets it create the tables. */
  public static EntityManagerFactory createWithTables(DataSource dataSource) {
    return configure(dataSource)
        .property(PersistenceConfiguration.SCHEMAGEN_DATABASE_ACTION, "create")
        .createEntityManagerFactory();
  }
}
