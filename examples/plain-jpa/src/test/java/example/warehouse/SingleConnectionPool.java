package example.warehouse;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import jakarta.persistence.EntityManagerFactory;
import javax.sql.DataSource;
import lockstep.race.Race;

/** A real HikariCP pool with one connection, for one schedule. */
final class SingleConnectionPool {
  private SingleConnectionPool() {}

  static EntityManagerFactory startHibernate(Race race) throws Exception {
    HikariConfig config = new HikariConfig();
    config.setDataSource(race.dataSource());
    config.setMaximumPoolSize(1);
    DataSource pool = race.closeAfterSchedule(new HikariDataSource(config));
    return race.closeAfterSchedule(WarehouseUnit.configure(pool).createEntityManagerFactory());
  }
}
