package course.shop;

public record Item(int price, int count) {}
