package example.boxoffice;

import java.util.List;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** The operations of {@link FaultyBoxOffice}, for any number of users. */
@Service
public class FixedBoxOffice {
  private final ConcertRepository concerts;
  private final TicketRepository tickets;
  private final VoucherRepository vouchers;

  FixedBoxOffice(ConcertRepository concerts, TicketRepository tickets, VoucherRepository vouchers) {
    this.concerts = concerts;
    this.tickets = tickets;
    this.vouchers = vouchers;
  }

  @Transactional
  public void sell(long concertId, int seatCount) {
    concerts.findLockedById(concertId).freeSeats -= seatCount;
  }

  /** Locks the concerts in the order of their ids, so two exchanges cannot wait for each other. */
  @Transactional
  public void exchange(long oldConcertId, long newConcertId) {
    for (long id :
        List.of(Math.min(oldConcertId, newConcertId), Math.max(oldConcertId, newConcertId))) {
      concerts.findLockedById(id).freeSeats += id == oldConcertId ? 1 : -1;
    }
  }

  /** A row that does not exist yet cannot be locked, so the concert stands for its tickets. */
  @Transactional
  public boolean issueTicket(long concertId, String holder, int maxTickets) {
    concerts.findLockedById(concertId);
    if (tickets.countByConcertId(concertId) >= maxTickets) {
      return false;
    }
    tickets.save(new Ticket(concertId, holder));
    return true;
  }

  /** Fails if another user redeems the voucher at the same time. */
  @Transactional
  public void redeem(long voucherId, int amount) {
    vouchers.findById(voucherId).orElseThrow().balance -= amount;
  }
}
