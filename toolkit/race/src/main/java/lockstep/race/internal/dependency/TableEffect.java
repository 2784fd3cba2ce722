package lockstep.race.internal.dependency;

import org.jspecify.annotations.Nullable;

/**
 * What a statement does to a table, whatever its isolation level.
 *
 * @param name a table, an index or a counter; null for all counters
 * @param key the primary key of the only row that is affected, or null
 */
record TableEffect(
    DependencyRule rule, EffectType type, @Nullable String name, @Nullable Object key) {
  enum EffectType {
    READ,
    SHARED_LOCK,
    WRITE,
    ADVANCE_COUNTER,
    UNKNOWN
  }

  static final TableEffect UNKNOWN =
      new TableEffect(DependencyRule.UNKNOWN_EFFECT, EffectType.UNKNOWN, null, null);
}
