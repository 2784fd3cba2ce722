package course.pessimistic;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import lockstep.race.db.Schema;

/**
 * Subsets of the schema. A race creates its tables once for each schedule, so fewer tables are
 * faster.
 */
final class PartialSchemas {
  static final Schema DIRECTORY = extractTables("processes", "person", "form_locks");
  static final Schema LOCKS =
      extractTables(
          "processes", "lock_guard", "table_locks", "layer_locks", "object_locks", "state_locks");

  private PartialSchemas() {}

  private static Schema extractTables(String... tables) {
    return new Schema(
        Pattern.compile("CREATE TABLE (\\w+)[^;]*;")
            .matcher(Schema.beside(PartialSchemas.class).script())
            .results()
            .filter(table -> List.of(tables).contains(table.group(1)))
            .map(table -> table.group())
            .collect(Collectors.joining("\n")));
  }
}
