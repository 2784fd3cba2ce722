package example.boxoffice;

import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Isolation;
import org.springframework.transaction.annotation.Transactional;

/** Correct for one user, and wrong for two. {@link FixedBoxOffice} has the repairs. */
@Service
public class FaultyBoxOffice {
  private final ConcertRepository concerts;
  private final TicketRepository tickets;
  private final AuditLog auditLog;

  FaultyBoxOffice(ConcertRepository concerts, TicketRepository tickets, AuditLog auditLog) {
    this.concerts = concerts;
    this.tickets = tickets;
    this.auditLog = auditLog;
  }

  @Transactional
  public void sell(long concertId, int seatCount) {
    Concert concert = concerts.findById(concertId).orElseThrow();
    concert.freeSeats -= seatCount;
  }

  /** The monitor is released before the proxy commits. */
  @Transactional
  public synchronized void sellSynchronized(long concertId, int seatCount) {
    concerts.findById(concertId).orElseThrow().freeSeats -= seatCount;
  }

  /** The call does not pass through the proxy, so each repository call commits by itself. */
  public void sellThroughOwnMethod(long concertId, int seatCount) {
    sellSerializably(concertId, seatCount);
  }

  /** Correct when it is called through the proxy. */
  @Transactional(isolation = Isolation.SERIALIZABLE)
  public void sellSerializably(long concertId, int seatCount) {
    Concert concert = concerts.findById(concertId).orElseThrow();
    concert.freeSeats -= seatCount;
    concerts.save(concert);
  }

  @Transactional
  public void exchange(long oldConcertId, long newConcertId) {
    concerts.findLockedById(oldConcertId).freeSeats++;
    concerts.findLockedById(newConcertId).freeSeats--;
  }

  @Transactional
  public boolean issueTicket(long concertId, String holder, int maxTickets) {
    if (tickets.countByConcertId(concertId) >= maxTickets) {
      return false;
    }
    tickets.save(new Ticket(concertId, holder));
    return true;
  }

  /** Needs a second connection while it holds the first. */
  @Transactional
  public void sellAndAudit(long concertId, int seatCount) {
    concerts.findLockedById(concertId).freeSeats -= seatCount;
    auditLog.recordSale(concertId);
  }
}
