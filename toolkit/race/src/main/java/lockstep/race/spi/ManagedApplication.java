package lockstep.race.spi;

import java.util.Collection;
import lockstep.race.Race;

/** A result of {@link Race#startOnce} with state that the explorer cannot restore by itself. */
public interface ManagedApplication {
  /** Returns further objects whose state the explorer restores, such as a Spring context. */
  Collection<Object> getComponents();

  /** Discards the state that a library keeps from one schedule, such as a cache. */
  void reset();
}
