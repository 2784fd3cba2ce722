package lockstep.race.db;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The SQL statements, separated by semicolons, that create a database's tables.
 *
 * @param ownScripts engine-specific replacements for {@code script}, keyed by "postgresql" or
 *     "mariadb"
 */
public record Schema(String script, Map<String, String> ownScripts) {
  private static final ClassValue<Optional<Schema>> SCHEMAS_BY_CLASS =
      new ClassValue<>() {
        @Override
        protected Optional<Schema> computeValue(Class<?> anchor) {
          return readSchema(anchor);
        }
      };

  public Schema(String script) {
    this(script, Map.of());
  }

  /**
   * Reads the resource {@code schema.sql} in the package of the given class, with {@code
   * schema-postgresql.sql} and {@code schema-mariadb.sql} if they exist.
   *
   * @throws IllegalStateException if there is no {@code schema.sql}
   */
  public static Schema beside(Class<?> anchor) {
    return findBeside(anchor)
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "There is no schema.sql among the resources of " + anchor.getPackageName()));
  }

  /** As {@link #beside}, but returns empty if there is no {@code schema.sql}. */
  public static Optional<Schema> findBeside(Class<?> anchor) {
    return SCHEMAS_BY_CLASS.get(anchor);
  }

  private static Optional<Schema> readSchema(Class<?> anchor) {
    Map<String, String> ownScripts = new HashMap<>();
    for (String engine : List.of("postgresql", "mariadb")) {
      readResource(anchor, "schema-" + engine + ".sql")
          .ifPresent(script -> ownScripts.put(engine, script));
    }
    return readResource(anchor, "schema.sql")
        .map(script -> new Schema(script, Map.copyOf(ownScripts)));
  }

  private static Optional<String> readResource(Class<?> anchor, String name) {
    try (InputStream in = anchor.getResourceAsStream(name)) {
      return in == null ? Optional.empty() : Optional.of(new String(in.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
