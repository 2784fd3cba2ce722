package lockstep.stage.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.FrameLocator;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.assertions.LocatorAssertions.ContainsTextOptions;
import com.microsoft.playwright.options.AriaRole;

/** A page object for one iframe of the lecture page. */
record FrameDriver(FrameLocator frame) {

  /** Clicks the link or button labelled {@code label}, and waits for the navigation. */
  FrameDriver clickControl(String label) {
    return clickControl(locateBody(), label);
  }

  /** Clicks {@code label} in the first table row that contains the text {@code row}. */
  FrameDriver clickControl(String label, String row) {
    return clickControl(
        frame.locator("tbody tr").filter(new Locator.FilterOptions().setHasText(row)).first(),
        label);
  }

  /** Enters {@code path} in the pane's address bar, and waits for the navigation. */
  FrameDriver openPath(String path) {
    Locator addressInput = frame.owner().locator("../..").locator(".address input");
    addressInput.fill(path);
    return runAndWaitForNavigation(() -> addressInput.press("Enter"));
  }

  /** Double-clicks the button labelled {@code label}, and waits for the navigation. */
  FrameDriver doubleClickButton(String label) {
    Locator button =
        frame.getByRole(
            AriaRole.BUTTON, new FrameLocator.GetByRoleOptions().setName(label).setExact(true));
    return runAndWaitForNavigation(button::dblclick);
  }

  FrameDriver fillField(String label, String text) {
    frame.getByLabel(label, new FrameLocator.GetByLabelOptions().setExact(true)).first().fill(text);
    return this;
  }

  FrameDriver selectOption(String label, String option) {
    frame
        .getByRole(
            AriaRole.COMBOBOX, new FrameLocator.GetByRoleOptions().setName(label).setExact(true))
        .selectOption(option);
    return this;
  }

  /** Checks the radio button whose label contains {@code label}. */
  FrameDriver checkRadioButton(String label) {
    frame.getByRole(AriaRole.RADIO, new FrameLocator.GetByRoleOptions().setName(label)).check();
    return this;
  }

  /** Asserts that the form displays the hidden {@code field}, such as {@code version=1}. */
  FrameDriver assertHiddenField(String field) {
    assertThat(frame.locator("[data-field='" + field + "']")).isVisible();
    return this;
  }

  FrameDriver assertFieldValue(String label, String expectedValue) {
    assertThat(frame.getByLabel(label, new FrameLocator.GetByLabelOptions().setExact(true)).first())
        .hasValue(expectedValue);
    return this;
  }

  FrameDriver assertText(String... texts) {
    for (String text : texts) {
      assertThat(locateBody()).containsText(text, new ContainsTextOptions().setUseInnerText(true));
    }
    return this;
  }

  FrameDriver assertNoText(String text) {
    assertThat(locateBody()).not().containsText(text);
    return this;
  }

  Locator locateBody() {
    return frame.locator("body");
  }

  private FrameDriver clickControl(Locator container, String label) {
    Locator.GetByRoleOptions options = new Locator.GetByRoleOptions().setName(label).setExact(true);
    return runAndWaitForNavigation(
        container
                .getByRole(AriaRole.LINK, options)
                .or(container.getByRole(AriaRole.BUTTON, options))
            ::click);
  }

  private FrameDriver runAndWaitForNavigation(Runnable action) {
    locateBody().evaluate("body => body.dataset.stale = true");
    action.run();
    frame.locator("body:not([data-stale]) > main").waitFor();
    return this;
  }
}
