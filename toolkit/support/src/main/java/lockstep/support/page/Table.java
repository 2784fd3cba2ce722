package lockstep.support.page;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A builder for an HTML table. */
public final class Table implements Part {
  private final List<String> headings;
  private final List<List<Object>> rows = new ArrayList<>();

  /**
   * Creates an empty table.
   *
   * @param headings the column headings; trailing columns of links and buttons need none
   */
  public Table(String... headings) {
    this.headings = List.of(headings);
  }

  /**
   * Adds a row.
   *
   * @param cells each is a {@link Part}, null for an empty cell, or any other value, which is shown
   *     as escaped text
   */
  public Table row(@Nullable Object... cells) {
    rows.add(Arrays.stream(cells).map(cell -> Objects.requireNonNullElse(cell, "")).toList());
    return this;
  }

  @Override
  public String html(Visitor visitor) {
    int columnCount = rows.stream().mapToInt(List::size).reduce(headings.size(), Math::max);
    return Templates.SHARED.renderTemplate(
        "table.jte", Map.of("headings", headings, "rows", rows, "columns", columnCount), visitor);
  }
}
