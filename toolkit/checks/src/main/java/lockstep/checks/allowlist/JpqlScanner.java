package lockstep.checks.allowlist;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds class names in a query. Hibernate calls the constructor in {@code select new pkg.Type(..)},
 * and reads the static field {@code pkg.Type.FIELD} even if it is private.
 */
final class JpqlScanner {
  // Comments, quoted identifiers and escapes are not tokens, because they could disguise a name.
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\G(?:\\s++|'[^'\\\\]*+'|!=|/(?!\\*)|:\\w++|[-+*%=<>(),.:?|\\[\\]{}]"
              + "|(?<name>[\\p{L}\\w$]++(?:\\s*+\\.\\s*+[\\p{L}\\w$]++)*+))");
  private static final Pattern ATTRIBUTE_NAME = Pattern.compile("[\\p{Ll}\\d].*");
  // A cast to these types loads a class, deserializes a value or looks up a host name.
  private static final Set<String> UNSAFE_TYPE_NAMES =
      Set.of("class", "serializable", "imm_serializable", "url", "inet_address");

  private final TypeRules rules;
  private final Consumer<String> referenceListener;

  /**
   * Creates a scanner.
   *
   * @param referenceListener receives the internal name of each module class that a query names
   */
  JpqlScanner(TypeRules rules, Consumer<String> referenceListener) {
    this.rules = rules;
    this.referenceListener = referenceListener;
  }

  /** Describes the first part of {@code query} that is not allowed. */
  Optional<String> findDisallowedPart(String query) {
    Matcher token = TOKEN.matcher(query);
    int end = 0;
    boolean followsNew = false;
    while (token.find()) {
      end = token.end();
      if (token.group("name") != null) {
        String name = token.group("name").replaceAll("\\s", "");
        if (!allowsName(name, followsNew)) {
          return Optional.of("the name " + name + " in a query");
        }
        followsNew = name.equalsIgnoreCase("new");
      } else if (!token.group().isBlank()) {
        followsNew = false;
      }
    }
    return end == query.length()
        ? Optional.empty()
        : Optional.of("a comment, a double quote, an escape or an unknown character in a query");
  }

  private boolean allowsName(String name, boolean followsNew) {
    List<String> parts = List.of(name.split("\\.", -1));
    String className = String.join("/", parts);
    String ownerName = String.join("/", parts.subList(0, parts.size() - 1));
    if (rules.isModuleClass(className)) {
      referenceListener.accept(className);
      return true;
    }
    if (parts.size() == 1) {
      return !UNSAFE_TYPE_NAMES.contains(name.toLowerCase(Locale.ROOT));
    }
    if (rules.isModuleClass(ownerName)) {
      referenceListener.accept(ownerName);
      return rules.getSupertypes(ownerName).contains("java.lang.Enum");
    }
    // With two parts, this is an attribute or an enum constant such as Status.OPEN.
    return !followsNew
        && (parts.size() == 2
            || parts.stream().skip(1).allMatch(ATTRIBUTE_NAME.asMatchPredicate()));
  }
}
