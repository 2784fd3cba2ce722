package lockstep.race.internal.model;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import lockstep.race.internal.classloading.AccessSite;
import lockstep.race.internal.serial.SerialOutcomes;

/**
 * What executions have revealed about a scenario. New knowledge adds scheduling points or
 * conflicts, so the search restarts whenever {@link #getVersion} changes.
 */
public final class SearchKnowledge {
  /** Behaviour that makes steps conflict which are otherwise independent. */
  public enum Observation {
    /** The database has chosen a deadlock victim. */
    DEADLOCK,
    /** An actor has waited for a pooled connection. */
    POOL_EXHAUSTED,
    /** The actors together can need more connections than a simulated pool has. */
    SIMULATED_POOL_CONTENDED,
    /** Two actors have executed statements in one transaction. */
    SHARED_TRANSACTION,
    /** An actor has called the driver's own API, whose effects are not known. */
    DRIVER_CALL
  }

  private final Set<AccessSite> racySites = ConcurrentHashMap.newKeySet();
  private final Set<Observation> observations = ConcurrentHashMap.newKeySet();
  private final SerialOutcomes serialOutcomes = new SerialOutcomes();

  public SerialOutcomes getSerialOutcomes() {
    return serialOutcomes;
  }

  /** Returns whether an access at this site has conflicted with an access by another actor. */
  public boolean isRacy(AccessSite site) {
    return !racySites.isEmpty() && racySites.contains(site);
  }

  public void addRacySite(AccessSite site) {
    racySites.add(site);
  }

  public boolean hasObserved(Observation observation) {
    return observations.contains(observation);
  }

  public void addObservation(Observation observation) {
    observations.add(observation);
  }

  /** A deadlock changes only footprints, so it does not invalidate executed schedules. */
  public int getVersion() {
    return racySites.size() + observations.size() - (hasObserved(Observation.DEADLOCK) ? 1 : 0);
  }
}
