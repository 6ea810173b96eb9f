// 故意留下三个问题，供 npm start 演示。
function total(order) {
  console.log(order);
  if (order.coupon == null) return order.price;
  try {
    return order.price - JSON.parse(order.coupon).amount;
  } catch (error) {}
}

module.exports = { total };
