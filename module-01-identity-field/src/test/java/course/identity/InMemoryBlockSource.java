package course.identity;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An in-memory key table that records each reservation. Each counter starts at 1000. */
final class InMemoryBlockSource implements BlockSource {
  private final Map<String, Long> nextIds = new HashMap<>();
  private final List<String> reservations = new ArrayList<>();

  @Override
  public synchronized long reserve(String counter, int size) {
    reservations.add(counter);
    long firstId = nextIds.getOrDefault(counter, 1000L);
    nextIds.put(counter, firstId + size);
    return firstId;
  }

  /** Returns the counter name of each reservation, in call order. */
  List<String> getReservations() {
    return reservations;
  }
}
