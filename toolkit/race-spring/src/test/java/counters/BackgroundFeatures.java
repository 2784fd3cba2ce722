package counters;

import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.concurrent.ConcurrentMapCacheManager;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;

/** Adds a cache and a task on a timer. */
@Configuration
@EnableCaching
@EnableScheduling
public class BackgroundFeatures {
  @Bean
  CacheManager cacheManager() {
    return new ConcurrentMapCacheManager();
  }

  @Bean
  CachedReader cachedReader(JdbcTemplate jdbc) {
    return new CachedReader(jdbc);
  }

  public static class CachedReader {
    private final JdbcTemplate jdbc;

    CachedReader(JdbcTemplate jdbc) {
      this.jdbc = jdbc;
    }

    @Cacheable("counter")
    public int read() {
      return jdbc.queryForObject("SELECT n FROM counter", Integer.class);
    }

    @Scheduled(fixedRate = 1)
    public void clear() {
      jdbc.update("DELETE FROM counter");
    }
  }
}
