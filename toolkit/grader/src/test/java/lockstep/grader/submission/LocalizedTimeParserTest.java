package lockstep.grader.submission;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocalizedTimeParserTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2026-03-02-23-52-07                | 2026-03-02T23:52:07
          Mar 2, 2026 1152 PM                | 2026-03-02T23:52
          Mar 2, 2026 917 AM                 | 2026-03-02T09:17
          Sep 2, 2026 12_05 AM               | 2026-09-02T00:05
          2 March, 2026 12:05 p.m.           | 2026-03-02T12:05
          Monday, 2 March 2026, 11:52 PM     | 2026-03-02T23:52
          Montag, 2. März 2026, 23:52        | 2026-03-02T23:52
          martes, 1 de diciembre de 2026, 08:00 | 2026-12-01T08:00
          2 févr. 2026 2352                  | 2026-02-02T23:52
          2026年 03月 2日(月曜日) 23:52        | 2026-03-02T23:52
          01/02/2026 10:00                   |
          Feb 30, 2026 1000 AM               |
          -                                  |
          """)
  void parsesUnambiguousDateAndTime(String text, LocalDateTime expected) {
    assertThat(LocalizedTimeParser.parseDateTime(text)).isEqualTo(Optional.ofNullable(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2 days 3 hours late         | PT51H
          1 min 7 secs late           | PT1M7S
          2 Tage 1 Stunde zu spät     | PT49H
          En retard de 3 heures 5 min | PT3H5M
          1 día 20 minutos después    | PT24H20M
          2 days 3 fortnights late    |
          """)
  void parsesDurationOnlyIfEveryUnitIsKnown(String text, Duration expected) {
    assertThat(LocalizedTimeParser.parseDuration(text)).isEqualTo(Optional.ofNullable(expected));
  }
}
