package lockstep.race.internal.dependency;

import java.util.Set;
import lockstep.race.internal.cache.BoundedCache;
import lockstep.race.jdbc.SqlStatement;

/** Recognizes queries that change nothing, without the cost of parsing them. */
public final class ReadOnlyQueries {
  private static final int MAX_CACHED_QUERIES = 2_000;
  private static final BoundedCache<String, Boolean> CACHE = new BoundedCache<>(MAX_CACHED_QUERIES);

  private ReadOnlyQueries() {}

  /** Returns false if that is uncertain. A query that only locks rows counts as read-only. */
  public static boolean isReadOnly(SqlStatement query) {
    return CACHE.getOrCompute(
        query.sql(), sql -> SqlWords.of(sql).filter(ReadOnlyQueries::hasNoEffect).isPresent());
  }

  private static boolean hasNoEffect(SqlWords words) {
    return words.count("insert", "delete", "merge", "set", "call") == 0
        && !words.usesSequence()
        && !words.callsUnknownFunction(Set.of());
  }
}
