package lockstep.race.internal.db.server;

import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Rejects a statement that would change a schema which the explorer did not create. It protects the
 * server's other data from a qualified name in a migration or a mapping, not from hostile code.
 */
final class ForeignSchemaGuard {
  private static final String NAME = "[\"`']?(\\w+)[\"`']?";
  private static final List<Pattern> SCHEMA_REFERENCES =
      Stream.of(
              "\\b(?:table|into|(?<!key )update|delete\\s+from|truncate|sequence|view|exists|only)"
                  + "\\s+"
                  + NAME
                  + "\\s*\\.",
              "\\b(?:create|drop|alter)\\s+(?:schema|database)\\s+(?:if\\s+(?:not\\s+)?exists\\s+)?"
                  + NAME,
              "(?:^|;)\\s*use\\s+" + NAME,
              "\\bset\\s+(?:session\\s+|local\\s+)?(?:search_path\\s*(?:=|to\\b)|schema\\s+(?='))\\s*"
                  + NAME)
          .map(regex -> Pattern.compile(regex, Pattern.CASE_INSENSITIVE))
          .toList();
  // A literal that follows "schema", "=" or "to" can be the name of a schema.
  private static final Pattern TEXT_WITH_SPACES = Pattern.compile("'([^']*)'|--[^\n]*");

  private ForeignSchemaGuard() {}

  static void requireOwnSchema(String sql, String ownSchema) throws SQLException {
    String code =
        TEXT_WITH_SPACES
            .matcher(sql)
            .replaceAll(match -> match.group().matches("'\\w+'") ? match.group() : " ");
    for (Pattern pattern : SCHEMA_REFERENCES) {
      for (Matcher reference = pattern.matcher(code); reference.find(); ) {
        if (!reference.group(1).equalsIgnoreCase(ownSchema)) {
          throw new SQLException(
              "A race may change only the temporary schema that the explorer created, but this statement names the schema '%s'. Remove the schema name from the SQL or the configuration for this test: %s"
                  .formatted(reference.group(1), sql.strip().lines().findFirst().orElse("")),
              "42501");
        }
      }
    }
  }
}
