package lockstep.grader.csv;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Optional;

/** Parses and formats spreadsheet numbers, which may use a decimal point or a decimal comma. */
public final class DecimalNumbers {
  private DecimalNumbers() {}

  /** Returns empty if {@code cell} is not a number, is negative, or is ambiguous, such as 1,000. */
  public static Optional<BigDecimal> parseNumber(String cell) {
    String digits = Normalizer.normalize(cell, Normalizer.Form.NFKC).replaceAll("[\\s\\h']", "");
    if (digits.matches("\\d{1,3}(,\\d{3})+\\.\\d+|\\d{1,3}(\\.\\d{3})+,\\d+")) {
      digits = digits.replaceAll("[.,](?=.*[.,])", "");
    } else if (!digits.matches("\\d{1,9}([.,]\\d+)?([eE][+-]?0?\\d)?")
        || digits.matches("[1-9]\\d{0,2}[.,]\\d{3}")) {
      return Optional.empty();
    }
    return Optional.of(new BigDecimal(digits.replace(',', '.')));
  }

  public static String formatNumber(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }
}
