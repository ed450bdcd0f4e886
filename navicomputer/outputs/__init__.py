"""What follows the table from outside the program: phones, browsers and lights. It has no Qt."""
