package lockstep.race.internal.cache;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * A thread-safe cache that is cleared when it is full. Unlike an LRU cache, it needs no lock for a
 * hit.
 */
public final class BoundedCache<K, V> {
  private final int maxSize;
  private final Map<K, V> values = new ConcurrentHashMap<>();

  public BoundedCache(int maxSize) {
    this.maxSize = maxSize;
  }

  /** Returns the cached value of {@code key}, after calling {@code loader} if there is none. */
  public V getOrCompute(K key, Function<K, V> loader) {
    V value = values.get(key);
    if (value != null) {
      return value;
    }
    if (values.size() >= maxSize) {
      values.clear();
    }
    return values.computeIfAbsent(key, loader);
  }
}
