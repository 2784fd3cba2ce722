package lockstep.checks.allowlist;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The rules in {@code allowed-api.txt}, which documents their syntax, and a module's additions.
 * Type names are binary names (with dots).
 */
final class ApiAllowlist {
  private static final Map<List<String>, ApiAllowlist> BY_ADDITIONS = new ConcurrentHashMap<>();

  private final Set<String> allowed = new HashSet<>();
  private final Set<String> denied = new HashSet<>();
  private final Set<String> partlyAllowed = new HashSet<>();

  private ApiAllowlist(List<String> additions) {
    addRules("allowed-api.txt");
    for (String addition : additions) {
      if (addition.contains(".")) {
        addRule("allow " + addition.replaceFirst("[^.#]+$", " $0"));
      } else {
        addRules("allowed-api-" + addition + ".txt");
      }
    }
  }

  /**
   * Returns the default rules with {@code additions}, which cannot override a deny rule.
   *
   * @param additions rule set names, types, members ({@code Type#member}) and packages ({@code
   *     pkg.*})
   */
  static ApiAllowlist of(List<String> additions) {
    return BY_ADDITIONS.computeIfAbsent(additions, ApiAllowlist::new);
  }

  /**
   * Returns whether code may use the library type {@code type}. {@code supertypes} includes the
   * type itself.
   */
  boolean allowsType(String type, Set<String> supertypes) {
    return (allowsAllMembers(type, supertypes) || partlyAllowed.contains(type))
        && supertypes.stream().noneMatch(denied::contains);
  }

  boolean allowsMember(String type, Set<String> supertypes, String member) {
    return allowsAllMembers(type, supertypes) || allowed.contains(type + '#' + member);
  }

  /** Returns whether a deny rule matches {@code member} in any of {@code supertypes}. */
  boolean deniesMember(Set<String> supertypes, String member, List<String> parameterTypes) {
    Set<String> memberPatterns = new HashSet<>(Set.of('#' + member));
    parameterTypes.forEach(parameter -> memberPatterns.add("#*(" + parameter + ')'));
    if (!parameterTypes.isEmpty()) {
      memberPatterns.add('#' + member + '(' + parameterTypes.getFirst() + ')');
    }
    return denied.contains("*#" + member)
        || supertypes.stream()
            .anyMatch(
                type ->
                    memberPatterns.stream()
                        .anyMatch(memberPattern -> denied.contains(type + memberPattern)));
  }

  boolean allowsAllMembers(String type, Set<String> supertypes) {
    String packagePrefix = type.substring(0, type.lastIndexOf('.') + 1);
    return allowed.contains(type)
        || allowed.contains(type.replaceFirst("\\$.*", ""))
        || allowed.contains(packagePrefix + '*')
        || (allowed.contains(packagePrefix + "*Throwable")
            && supertypes.contains("java.lang.Throwable"));
  }

  private void addRules(String resourceName) {
    try (InputStream in = ApiAllowlist.class.getResourceAsStream(resourceName)) {
      new String(Objects.requireNonNull(in, resourceName).readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("//"))
          .forEach(this::addRule);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void addRule(String line) {
    String[] tokens = line.strip().split("\\s+", -1);
    Set<String> rules = tokens[0].equals("allow") ? allowed : denied;
    if (tokens[0].equals("allow") && tokens[1].endsWith("#")) {
      partlyAllowed.add(tokens[1].replace("#", ""));
    }
    for (int i = 2; i < tokens.length; i++) {
      rules.add(tokens[1] + tokens[i]);
    }
  }
}
