package course.shop;

public class Label {
  public String text(String name) {
    return name.toUpperCase() + " €";
  }
}
