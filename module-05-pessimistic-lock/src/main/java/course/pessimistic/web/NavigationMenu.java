package course.pessimistic.web;

import lockstep.support.page.Page;

/** Creates pages with the navigation links. */
final class NavigationMenu {
  private NavigationMenu() {}

  static Page createPage(String title) {
    return new Page(title)
        .link("People", "/")
        .link("Tables", "/tables")
        .link("Areas", "/areas")
        .link("Versions", "/versions")
        .link("States", "/states");
  }
}
