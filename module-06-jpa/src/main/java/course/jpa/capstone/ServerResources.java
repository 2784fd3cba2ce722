package course.jpa.capstone;

import jakarta.persistence.EntityManagerFactory;
import java.time.Clock;
import java.util.Optional;
import javax.sql.DataSource;

/**
 * What one server provides to its {@link SeatReservations}.
 *
 * @param dataSource its connections start in auto-commit mode, at READ COMMITTED
 * @param entityManagerFactory uses the same database; empty if the design has no entity class
 * @param clock the only source of the time. It is the same on all servers and never goes back, but
 *     it can advance during a call.
 */
public record ServerResources(
    DataSource dataSource, Optional<EntityManagerFactory> entityManagerFactory, Clock clock) {}
