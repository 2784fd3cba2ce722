package lockstep.race.internal.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import lockstep.race.Race;
import lockstep.race.jdbc.CallKind;
import org.jspecify.annotations.Nullable;

/** What a scenario has declared through {@link Race} for one schedule. */
public final class ScenarioDefinition {
  public final List<ActorState> actors = new ArrayList<>();
  public final List<Race.DatabaseAction> invariants = new ArrayList<>();
  public final List<Object> sharedObjects = new ArrayList<>();
  public ExplorationLimits limits;
  public volatile WatchdogLimits watchdogLimits = WatchdogLimits.fromSystemProperties();
  public Set<CallKind> faultKinds = Set.of();

  /** Null unless the scenario is compared with its serial orders. */
  public @Nullable Set<String> serialCheckIgnoredColumns;

  public int maxFaults;
  public boolean hasSeparateServers;
  public boolean forbidsLeaks;
  public boolean allowsIncompleteSearch;
  public boolean allowsReduction = true;

  public ScenarioDefinition(ExplorationLimits defaultLimits) {
    limits = defaultLimits;
  }

  public List<String> getActorNames() {
    return actors.stream().map(actor -> actor.name).toList();
  }
}
