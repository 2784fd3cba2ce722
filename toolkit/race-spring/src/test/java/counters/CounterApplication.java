package counters;

import com.zaxxer.hikari.HikariDataSource;
import java.util.HashSet;
import java.util.Set;
import javax.sql.DataSource;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Transactional;

/** An application whose own database already has data. */
@Configuration
@EnableTransactionManagement
public class CounterApplication {
  static final String OWN_DATABASE = "jdbc:h2:mem:own;DB_CLOSE_DELAY=-1";

  public interface Counter {
    void increment();
  }

  public static class JdbcCounter implements Counter {
    private final JdbcTemplate jdbc;

    JdbcCounter(JdbcTemplate jdbc) {
      this.jdbc = jdbc;
    }

    @Override
    @Transactional
    public void increment() {
      int value = jdbc.queryForObject("SELECT n FROM counter", Integer.class);
      jdbc.update("UPDATE counter SET n = ?", value + 1);
    } // The commit.
  }

  public static class RequestLog {
    private final Set<String> seenRequests = new HashSet<>();

    public boolean isNew(String request) {
      boolean isNew = !seenRequests.contains(request);
      seenRequests.add(request);
      return isNew;
    }
  }

  @Bean
  DataSource dataSource() {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(OWN_DATABASE);
    return new LazyConnectionDataSourceProxy(pool);
  }

  @Bean
  PlatformTransactionManager transactionManager(DataSource dataSource) {
    return new JdbcTransactionManager(dataSource);
  }

  @Bean
  JdbcTemplate jdbcTemplate(DataSource dataSource) {
    return new JdbcTemplate(dataSource);
  }

  @Bean
  Counter counter(JdbcTemplate jdbc) {
    return new JdbcCounter(jdbc);
  }

  @Bean
  @Lazy
  RequestLog requestLog() {
    return new RequestLog();
  }
}
