package example.boxoffice;

import jakarta.persistence.LockModeType;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Lock;

interface ConcertRepository extends JpaRepository<Concert, Long> {
  @Lock(LockModeType.PESSIMISTIC_WRITE)
  Concert findLockedById(long id);
}
