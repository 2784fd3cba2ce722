package example.boxoffice;

import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** Records a sale even if the caller's transaction is rolled back. */
@Service
public class AuditLog {
  private final JdbcClient jdbc;

  AuditLog(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  @Transactional(propagation = Propagation.REQUIRES_NEW)
  public void recordSale(long concertId) {
    jdbc.sql("INSERT INTO audit_entry (concert_id) VALUES (?)").param(concertId).update();
  }
}
