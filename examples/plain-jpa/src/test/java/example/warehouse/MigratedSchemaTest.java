package example.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.persistence.EntityManagerFactory;
import javax.sql.DataSource;
import liquibase.Liquibase;
import liquibase.database.jvm.JdbcConnection;
import liquibase.resource.ClassLoaderResourceAccessor;
import lockstep.race.Race;
import lockstep.race.RaceTest;

/** The tables and the first rows come from a Liquibase change log. */
class MigratedSchemaTest {
  @RaceTest
  void eachScheduleStartsWithTheMigratedRows(Race race) throws Exception {
    FixedWarehouse warehouse =
        new FixedWarehouse(race.startOnce(MigratedSchemaTest::migrateAndStart));

    race.actor("Ada", () -> warehouse.receive(1, 5));
    race.actor("Bo", () -> warehouse.receive(1, 7));

    race.check(
        db -> assertThat(db.value(Integer.class, "SELECT quantity FROM shelf")).isEqualTo(112));
  }

  private static EntityManagerFactory migrateAndStart(DataSource dataSource) throws Exception {
    try (Liquibase liquibase =
        new Liquibase(
            "changelog.sql",
            new ClassLoaderResourceAccessor(),
            new JdbcConnection(dataSource.getConnection()))) {
      liquibase.update();
    }
    return WarehouseUnit.configure(dataSource).createEntityManagerFactory();
  }
}
