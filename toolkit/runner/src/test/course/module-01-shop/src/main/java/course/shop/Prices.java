package course.shop;

public class Prices {
  public int total(Item item) {
    return 0;
  }

  public int discounted(int price) {
    return -1;
  }
}
