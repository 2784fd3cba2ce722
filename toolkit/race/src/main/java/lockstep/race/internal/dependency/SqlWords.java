package lockstep.race.internal.dependency;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The words of a statement outside its string literals, in lower case. A statement can reach a
 * table or a function only by naming it, so these give an upper bound that does not depend on how
 * well the parser knows a dialect.
 *
 * @param calledNames the words that precede an opening parenthesis
 */
record SqlWords(List<String> words, Set<String> calledNames) {
  private static final Pattern QUOTED = Pattern.compile("'[^'\\\\]*'|\"(\\w+)\"|`(\\w+)`");
  // Engines disagree on comments, escapes and dollar quotes.
  private static final Pattern AMBIGUOUS = Pattern.compile("['\"`\\\\$#@{]|--|//|/\\*|;\\s*\\S");
  private static final Pattern WORD = Pattern.compile("(?U)(\\w+)(\\s*\\()?");

  private static final Set<String> SEQUENCE_WORDS =
      Set.of("nextval", "currval", "setval", "lastval");
  private static final Set<String> CLOCK_WORDS =
      Set.of("now", "current_timestamp", "current_time", "localtimestamp", "localtime", "sysdate");
  private static final Set<String> SIDE_EFFECT_FREE_CALLS =
      Set.of(
          """
          select from where and or not in exists any all some as on using join by having set values
          union except intersect distinct when then else case between like is limit offset over
          filter conflict returning row key with abs avg cast ceil ceiling char char_length coalesce
          concat count dateadd datediff decimal extract floor gen_random_uuid greatest ifnull least
          left length lower max min mod nullif numeric position rand random random_uuid rank replace
          right round row_number substring sum timestampadd trim upper uuid varchar
          """
              .split("\\s+"));

  /** Returns empty if the engines could split {@code sql} into words in different ways. */
  static Optional<SqlWords> of(String sql) {
    String unquoted = QUOTED.matcher(sql).replaceAll(" $1$2 ").toLowerCase(Locale.ROOT);
    if (AMBIGUOUS.matcher(unquoted).find()) {
      return Optional.empty();
    }
    SqlWords result = new SqlWords(new ArrayList<>(), new HashSet<>());
    for (Matcher word = WORD.matcher(unquoted); word.find(); ) {
      result.words.add(word.group(1));
      if (word.group(2) != null) {
        result.calledNames.add(word.group(1));
      }
    }
    return Optional.of(result);
  }

  long count(String... candidates) {
    return words.stream().filter(List.of(candidates)::contains).count();
  }

  boolean usesSequence() {
    return !Collections.disjoint(words, SEQUENCE_WORDS)
        || Collections.indexOfSubList(words, List.of("value", "for")) >= 0;
  }

  boolean usesClock() {
    return !Collections.disjoint(words, CLOCK_WORDS);
  }

  boolean callsUnknownFunction(Set<String> tableNames) {
    return calledNames.stream()
        .anyMatch(
            name ->
                !SIDE_EFFECT_FREE_CALLS.contains(name)
                    && !SEQUENCE_WORDS.contains(name)
                    && !CLOCK_WORDS.contains(name)
                    && !tableNames.contains(name));
  }
}
