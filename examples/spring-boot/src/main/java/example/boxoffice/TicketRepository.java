package example.boxoffice;

import org.springframework.data.jpa.repository.JpaRepository;

interface TicketRepository extends JpaRepository<Ticket, Long> {
  int countByConcertId(long concertId);
}
