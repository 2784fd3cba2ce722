package lockstep.grader.submission;

import com.ibm.icu.text.DateFormatSymbols;
import com.ibm.icu.text.MeasureFormat;
import com.ibm.icu.util.Measure;
import com.ibm.icu.util.MeasureUnit;
import com.ibm.icu.util.ULocale;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Parses the dates and durations that platforms write in the instructor's language. */
public final class LocalizedTimeParser {
  private static final List<ULocale> LOCALES =
      Stream.of(
              "en en-GB ar ca cs da de el es et fi fr he hr hu id it ja ko lt nb nl pl pt ro ru sk sl sv tr uk vi zh zh-TW"
                  .split(" "))
          .map(ULocale::forLanguageTag)
          .toList();
  private static final Pattern TIMESTAMP = Pattern.compile("\\d{4}(-\\d\\d){5}");
  private static final Pattern DATE_AND_TIME =
      Pattern.compile("(.*\\D)(\\d\\d?)(?:[:_.h]| h )?(\\d\\d) ?(?:([ap])\\.? ?m\\.?)?");
  private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}]+");
  private static final Pattern QUANTITY = Pattern.compile("(\\d{1,6}) ?([\\p{L}\\p{M}]*)");

  private LocalizedTimeParser() {}

  /** Returns empty if {@code text} is no date and time, or is ambiguous, as 01/02/2026 is. */
  public static Optional<LocalDateTime> parseDateTime(String text) {
    try {
      if (TIMESTAMP.matcher(text).matches()) {
        return Optional.of(
            LocalDateTime.parse(
                text, DateTimeFormatter.ofPattern("uuuu-MM-dd-HH-mm-ss", Locale.ROOT)));
      }
      Matcher parts = DATE_AND_TIME.matcher(normalizeText(text));
      if (!parts.matches()) {
        return Optional.empty();
      }
      int hour = Integer.parseInt(parts.group(2));
      int hourOfDay =
          parts.group(4) == null ? hour : hour % 12 + (parts.group(4).equals("p") ? 12 : 0);
      return parseDate(parts.group(1))
          .map(date -> date.atTime(hourOfDay, Integer.parseInt(parts.group(3))));
    } catch (DateTimeException outOfRange) {
      return Optional.empty();
    }
  }

  /** Sums the quantities in a text such as "2 days 3 hours late". Empty if a unit is unknown. */
  public static Optional<Duration> parseDuration(String text) {
    Duration sum = Duration.ZERO;
    for (MatchResult quantity : QUANTITY.matcher(normalizeText(text)).results().toList()) {
      Set<Duration> units = UnitNames.DURATIONS.getOrDefault(quantity.group(2), Set.of());
      if (units.size() != 1) {
        return Optional.empty();
      }
      sum = sum.plus(units.iterator().next().multipliedBy(Long.parseLong(quantity.group(1))));
    }
    return sum.isZero() ? Optional.empty() : Optional.of(sum);
  }

  private static Optional<LocalDate> parseDate(String text) {
    List<Integer> numbers = findAll(NUMBER, text).map(Integer::valueOf).toList();
    if (numbers.size() == 3 && numbers.getFirst() >= 1000) {
      return Optional.of(LocalDate.of(numbers.get(0), numbers.get(1), numbers.get(2)));
    }
    List<Integer> months =
        findAll(WORD, text)
            .flatMap(word -> MonthNames.NUMBERS.getOrDefault(word, Set.of()).stream())
            .distinct()
            .toList();
    return numbers.size() == 2 && months.size() == 1 && Collections.max(numbers) >= 1000
        ? Optional.of(
            LocalDate.of(Collections.max(numbers), months.getFirst(), Collections.min(numbers)))
        : Optional.empty();
  }

  private static Stream<String> findAll(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(MatchResult::group);
  }

  private static String normalizeText(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKC).strip().toLowerCase(Locale.ROOT);
  }

  /** Loads the locale data on first use. */
  private static final class MonthNames {
    static final Map<String, Set<Integer>> NUMBERS = new HashMap<>();

    static {
      for (ULocale locale : LOCALES) {
        DateFormatSymbols symbols = DateFormatSymbols.getInstance(locale);
        for (int context : List.of(DateFormatSymbols.FORMAT, DateFormatSymbols.STANDALONE)) {
          for (int width : List.of(DateFormatSymbols.WIDE, DateFormatSymbols.ABBREVIATED)) {
            String[] names = symbols.getMonths(context, width);
            for (int index = 0; index < names.length; index++) {
              String name = normalizeText(names[index]).replaceAll("^d(e |’)|\\.$", "");
              NUMBERS.computeIfAbsent(name, key -> new HashSet<>()).add(index + 1);
            }
          }
        }
      }
    }
  }

  /** Loads the locale data on first use. */
  private static final class UnitNames {
    static final Map<String, Set<Duration>> DURATIONS = new HashMap<>();

    static {
      Map<MeasureUnit, Duration> units =
          Map.of(
              MeasureUnit.YEAR, Duration.ofDays(365),
              MeasureUnit.DAY, Duration.ofDays(1),
              MeasureUnit.HOUR, Duration.ofHours(1),
              MeasureUnit.MINUTE, Duration.ofMinutes(1),
              MeasureUnit.SECOND, Duration.ofSeconds(1));
      for (ULocale locale : LOCALES) {
        for (var width : List.of(MeasureFormat.FormatWidth.WIDE, MeasureFormat.FormatWidth.SHORT)) {
          MeasureFormat format = MeasureFormat.getInstance(locale, width);
          units.forEach(
              (unit, duration) ->
                  Stream.of(1, 2, 5)
                      .flatMap(
                          count ->
                              findAll(WORD, normalizeText(format.format(new Measure(count, unit)))))
                      .forEach(
                          name ->
                              DURATIONS
                                  .computeIfAbsent(name, key -> new HashSet<>())
                                  .add(duration)));
        }
      }
    }
  }
}
